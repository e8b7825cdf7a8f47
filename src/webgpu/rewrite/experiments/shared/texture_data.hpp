#pragma once

#include "frame/region.hpp"
#include "frame/resample.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// All that a 2D texture holds, on the CPU.
struct TextureData {
  Texture texture;
  /// By mip level, then layer: rows of blocks with nothing between them.
  std::vector<std::vector<Bytes>> levels;

  static TextureData of(const Model& model, const Texture& texture);
  Calls contentsSteps() const;
};

}  // namespace framescope::webgpu
