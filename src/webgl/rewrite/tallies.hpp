#pragma once

#include "shader/glsl/profile/shader_editor.hpp"
#include "webgl/model/shaders.hpp"
#include "webgl/rewrite/writer.hpp"

// Counting by drawing: numbers are blended into float targets, which hold whole numbers exactly up to 2^24.
namespace framescope::webgl {

/// With each canvas replaced by a framebuffer, and every target given one sample, so that a tally can share any depth.
Scene withPlainTargets(const Scene& scene);
/// Whether the draw that comes next needs that.
bool needsPlainTargets(const State& state, ObjectId context);

/// Vertices are drawn as points, scattered over so many pixels each way.
inline constexpr uint32_t kVertexTallySide = 64;

struct Tally {
  ObjectId framebuffer{};
  std::vector<ObjectId> textures;
};

/// Makes tallies for one writer, and keeps them.
class Tallies {
 public:
  enum class Kind : uint8_t { Vertices, Fragments, TestedFragments };

  /// For the draw that comes next. Those with the same `key` and size share their textures.
  Tally of(Writer& out, Kind kind, uint32_t targets = 1, uint64_t key = 0, uint32_t sideForVertices = kVertexTallySide);

 private:
  std::map<std::tuple<ObjectId, uint32_t, uint32_t, uint64_t, uint32_t>, ObjectId> textures_;
  std::vector<std::pair<Framebuffer, ObjectId>> framebuffers_;
};

/// These are for within an aside.
void clearTally(Writer& out, const Tally& tally);
/// Binds it, and has draws add to it or, with GL_MAX, keep the greater.
void beginTally(Writer& out, const Tally& tally, Enum equation = GL_FUNC_ADD);
/// Binds it, and has draws replace what it holds.
void beginRecords(Writer& out, const Tally& tally);
/// Lets every point reach a square of that side.
void beginPoints(Writer& out, uint32_t side);
/// Draws one group of a readout's numbers. `sources` are the draw's.
void drawReadout(Writer& out, const Call& draw, const Sources& sources, Stage stage, const glsl::Readout& readout,
                 uint32_t group);

/// One read for each of its textures, of a Totals.
void readTotals(Writer& out, const Tally& tally);

/// Adds to red for each fragment that the draw rasterises, if it has a program. It stands in an aside of its own.
void tallyFragments(Writer& out, const Call& draw, const Tally& untested);
/// Adds to green for each that is not discarded and passes the tests, and writes depth and stencil as the draw would.
/// Gives false, and leaves discarding out, if the shader cannot be read.
bool tallySurvivors(Writer& out, const Call& draw, const Tally& tested, const ShaderCache& shaders);

}  // namespace framescope::webgl
