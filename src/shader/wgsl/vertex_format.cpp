#include "shader/wgsl/vertex_format.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "shader/wgsl/lexer.hpp"

namespace framescope::wgsl {

VertexFormat parseVertexFormat(std::string_view name) {
  if (name == "unorm10-10-10-2") return {"unorm", 10, 4};
  const size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  VertexFormat format{.kind = name.substr(0, digits)};
  const char* end = name.data() + name.size();
  const char* rest = std::from_chars(name.data() + digits, end, format.bits).ptr;
  if (rest != end && *rest == 'x') std::from_chars(rest + 1, end, format.components);
  const bool knownSize = format.bits == 8 || format.bits == 16 || format.bits == 32;
  if (!hasWord("uint sint unorm snorm float", format.kind) || !knownSize || format.components == 0 ||
      format.components > 4) {
    throw inputError("the vertex format '{}' is not known", name);
  }
  return format;
}

}  // namespace framescope::wgsl
