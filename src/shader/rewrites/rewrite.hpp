#pragma once

#include "shader/outline/program.hpp"

// Ways to make a shader cheaper, as edits to its source. Nothing here knows whether one shows or pays: that is
// measured.
namespace framescope::shader {

struct TextEdit {
  Range range;
  std::string text;

  bool overlaps(const TextEdit& other) const { return range.begin < other.range.end && other.range.begin < range.end; }
};

using TextEdits = std::vector<TextEdit>;

std::string withEdits(std::string_view source, const TextEdits& edits);

struct RewriteOption {
  /// Such as "run the loop 24 times, not 64".
  std::string text;
  TextEdits edits;
  /// Of the vertex shader's source, where that is another text.
  TextEdits vertexEdits;
  /// Parts of the source that the edits copy and leave as they are.
  std::vector<Range> copied;
  std::optional<std::array<uint32_t, 3>> workgroupSize;
  /// What the page's script must also do.
  std::string needs;
};

struct Rewrite {
  std::string kind;
  /// In the source.
  uint32_t offset = 0;
  /// Of the shader's modelled cost, that it can save at most.
  double share = 0;
  /// Whether it gives the same result whatever the uniforms are, rounding aside.
  bool alwaysSame = false;
  /// The mildest first.
  std::vector<RewriteOption> options;
};

/// Those that can save at least that share. `vertex` is the stage before a fragment shader, and may be null.
std::vector<Rewrite> rewritesOf(const outline::Program& program, const outline::Program* vertex, double leastShare);

/// Makes each uniform that scales something count as 1 while it is 0. Work that only such a zero hides then shows.
TextEdits withZeroUniformsRaised(const outline::Program& program);

/// For WGSL whose edits have left a binding unused, which would change an automatic layout: mentions of those bindings.
TextEdits mentionsOfLostBindings(const outline::Program& before, const outline::Program& after);

}  // namespace framescope::shader
