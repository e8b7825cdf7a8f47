#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shader/wgsl/module.hpp"
#include "shader/wgsl/profile/counting_plan.hpp"
#include "shader/wgsl/profile/vertex_fetch.hpp"

// Turns an entry point into one that counts what it runs. Each invocation counts in private memory, and hands its
// counts over once, as it ends. What it hands over are "slots": for each counter its lanes, then, with subgroups, its
// waves, and last the sum of the waves' sizes.
namespace framescope::wgsl {

/// A fragment shader's counts as its colours, to be added up by blending. The early depth test stays on.
struct BlendedOutput {
  uint32_t targets = 1;
  /// Then each target is one float and not four, and a fragment is shared out among its samples in twelfths.
  bool multisampled = false;

  uint32_t slotsPerDraw() const { return targets * (multisampled ? 1 : 4); }
  uint32_t scale() const { return multisampled ? 12 : 1; }
};

struct CountingOptions {
  /// Free in group 0. It gets a storage buffer with two words, low and high, for each slot; or, with `blended`, a
  /// uniform vec4u whose x is the first slot to draw.
  uint32_t binding = 0;
  /// Needs the `subgroups` feature.
  bool waves = false;
  std::optional<BlendedOutput> blended;
  /// For a vertex shader, which becomes a compute shader: its inputs, in a storage buffer at `vertexBinding`.
  VertexFetch vertices;
  uint32_t vertexBinding = 1;
};

struct CountingShader {
  /// The whole module, with the counting entry point added.
  std::string source;
  std::string entryPoint;
  CountingPlan plan;
  bool waves = false;

  uint32_t slotCount() const { return waves ? plan.counterCount * 2 + 1 : plan.counterCount; }
};

/// Throws if the shader has more branches than can be counted.
CountingShader addCounting(const Module& module, const EntryPoint& entry, const CountingOptions& options);

/// The lowest binding of group 0, from `first` on, that the module does not declare.
uint32_t freeBinding(const Module& module, uint32_t first = 0);

/// What keeps a fragment shader from being tested for depth and stencil before it runs; empty if nothing does.
std::string_view earlyTestObstacle(const EntryPoint& entry, bool writesDepthOrStencil);

}  // namespace framescope::wgsl
