#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

struct FetchedAttribute {
  uint32_t location = 0;
  /// A GPUVertexFormat.
  std::string format;
  /// In bytes, of element 0.
  uint32_t offset = 0;
  uint32_t stride = 0;
  bool perInstance = false;
};

struct FetchedIndices {
  uint32_t offset = 0;
  /// 2 or 4.
  uint32_t bytes = 2;
  /// In a strip, the highest index starts a new strip and is no vertex.
  bool restarts = false;
};

/// A draw whose vertex and index buffers have been copied, one after another, into one storage buffer.
struct VertexFetch {
  std::vector<FetchedAttribute> attributes;
  std::optional<FetchedIndices> indices;
  /// Vertices, or indices, in each instance.
  uint32_t count = 0;
  uint32_t instanceCount = 1;
  /// The first vertex, or index.
  uint32_t first = 0;
  int32_t baseVertex = 0;
  uint32_t firstInstance = 0;
};

inline constexpr uint32_t kVertexWorkgroupSize = 64;

/// WGSL, with '$' for the prefix of generated names, that declares the buffer and the function that reads it.
std::string vertexFetchDeclarations(uint32_t binding);
/// Statements that set `$vertex` and `$instance` from `$number`, which counts the draw's vertices, or return.
std::string vertexNumbering(const VertexFetch& fetch);
/// An expression for one input of a vertex shader. Throws if the draw has no such attribute.
std::string fetchedInput(const VertexFetch& fetch, const IoVariable& input);

}  // namespace framescope::wgsl
