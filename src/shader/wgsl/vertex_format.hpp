#pragma once

#include <cstdint>
#include <string_view>

namespace framescope::wgsl {

struct VertexFormat {
  /// "uint", "sint", "unorm", "snorm" or "float".
  std::string_view kind;
  /// Of each component; 10 in the packed format, whose last has only 2.
  uint32_t bits = 0;
  uint32_t components = 1;
};

/// From a vertex or index format, such as "snorm16x4". Throws Error(BadInput) for any other name.
VertexFormat parseVertexFormat(std::string_view name);

}  // namespace framescope::wgsl
