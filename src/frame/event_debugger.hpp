#pragma once

#include "frame/texture_slice.hpp"
#include "shader/tracing.hpp"

namespace framescope::frame {

using Pixel = std::array<uint32_t, 2>;

/// What can stop a fragment, in order. None gets past Geometry if no primitive covers a sample.
enum class Gate : uint8_t { Geometry, Culling, Scissor, Discard, Stencil, Depth };
inline constexpr size_t kGates = 6;

/// The settings behind the gates, each in its API's own words, such as "`cullMode` is 'back'".
struct RasterFacts {
  std::array<std::string, kGates> ofGate;
  /// Empty unless no colour can be written.
  std::string masking;
  /// Empty unless the viewport has nothing of the target.
  std::string lostViewport;
  bool writesDepthOrStencil = false;
  /// Whether it writes storage, or transform feedback.
  bool writesMemory = false;
};

/// A draw's vertices in the order of drawing, one instance after another.
struct Mesh {
  enum class Topology : uint8_t { Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan };
  struct Column {
    std::string name;
    uint32_t width = 4;
    bool isOutput = true;
  };
  /// Where a strip starts again.
  static constexpr int64_t kNoVertex = -1;
  static constexpr uint32_t kMostVertices = 100'000;

  const shader::Record& at(size_t vertex, size_t column = 0) const { return values[vertex * columns.size() + column]; }

  Topology topology = Topology::Triangles;
  uint64_t count = 0;
  uint64_t instances = 0;
  /// Of clip space: 0, or -1.
  float nearest = 0;
  /// The first is the position in clip space.
  std::vector<Column> columns;
  /// Of the first vertices, which are all unless they pass a limit.
  std::vector<int64_t> indices;
  std::vector<shader::Record> values;
};

struct Invocation {
  shader::Stage stage = shader::Stage::Fragment;
  /// A pixel, a global invocation id, or a vertex's place in the draw and its instance.
  std::array<uint32_t, 3> at{};
};

struct TraceRun {
  /// As shader::kTraceSummary.
  std::array<shader::Record, 2> summary{};
  std::vector<shader::Record> records;
  /// How many ran there, where that is known. Zero if none did.
  uint32_t invocations = 0;
  /// What the event gave. Empty where it cannot be read.
  Bytes result;
};

/// Runs one draw or dispatch in other forms, with all that it found in the frame.
class EventDebugger {
 public:
  virtual ~EventDebugger() = default;

  virtual RasterFacts rasterFacts() const = 0;
  /// The first that no fragment gets past, anywhere or at one pixel. Nothing if one gets past all.
  virtual std::optional<Gate> closedGate(std::optional<Pixel> pixel) = 0;
  virtual Mesh mesh() = 0;
  /// Of several fragments on a pixel, the one that is left. With no sites, it gives the result to compare with.
  virtual TraceRun trace(const Invocation& invocation, const shader::Instrumentation& tracing) = 0;
  /// An expression of the fragment shader at a line, over the whole draw.
  virtual TextureSlice show(uint32_t line, const std::string& expression) = 0;
};

}  // namespace framescope::frame
