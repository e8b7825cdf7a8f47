#pragma once

#include <array>

#include "frame/region.hpp"
#include "webgl/rewrite/writer.hpp"

// Reading and filling one layer of one mip level. web/player/webgl/executor.ts is the browser's half.
namespace framescope::webgl {

/// The whole of it. Throws Error(BadInput) if the surface has no such part at that moment.
TextureRegion wholeRegion(const Surface& surface, uint32_t level, uint32_t layer, std::string aspect = "all");

/// Gives the stored bytes or, with `totals`, those of a Totals.
Call readImageStep(const State& state, ObjectId surface, const TextureRegion& region, bool totals = false);
Call readBufferStep(const State& state, ObjectId buffer);

/// Of each channel of a float target.
struct Totals {
  std::array<double, 4> sum;
  std::array<double, 4> most;
  /// Of the texels that are not zero.
  std::array<double, 4> count;

  static Totals from(const Bytes& read);
};

/// A texture by whose layout the stored bytes of that region's level go.
Texture storedTexture(const State& state, ObjectId surface, const TextureRegion& region);

/// Does what a `contents` step says, to a surface that is like `surface`.
void addContents(Writer& out, const Surface& surface, const Call& step);

}  // namespace framescope::webgl
