#include "shader/wgsl/profile/vertex_fetch.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "shader/wgsl/vertex_format.hpp"

namespace framescope::wgsl {
namespace {

std::string fetchedComponent(const FetchedAttribute& attribute, uint32_t component) {
  const VertexFormat format = parseVertexFormat(attribute.format);
  if (component >= format.components) return component == 3 ? "1" : "0";
  if (attribute.format.ends_with("bgra") && component % 2 == 0) component = 2 - component;
  const uint32_t bits = format.bits == 10 && component == 3 ? 2 : format.bits;
  std::string raw =
      fmt::format("$bits({}u + {} * {}u, {}u, {}u)", attribute.offset, attribute.perInstance ? "$instance" : "$vertex",
                  attribute.stride, component * format.bits, bits);
  if (format.kind == "uint") return raw;
  if (format.kind == "unorm") return fmt::format("f32({}) / {}", raw, (uint64_t{1} << bits) - 1);
  if (format.kind == "float")
    return fmt::format(fmt::runtime(bits == 32 ? "bitcast<f32>({})" : "unpack2x16float({}).x"), raw);
  std::string extended = fmt::format("extractBits(i32({}), 0u, {}u)", raw, bits);
  return format.kind == "sint" ? extended : fmt::format("max(f32({}) / {}, -1)", extended, (1U << (bits - 1)) - 1);
}

}  // namespace

std::string vertexFetchDeclarations(uint32_t binding) {
  return fmt::format(R"(@group(0) @binding({}) var<storage> $vertices: array<u32>;
fn $bits($byte: u32, $bit: u32, $count: u32) -> u32 {{
  let $skip = $byte % 4u * 8u + $bit;
  return extractBits($vertices[$byte / 4u + $skip / 32u], $skip % 32u, $count);
}}
)",
                     binding);
}

std::string vertexNumbering(const VertexFetch& fetch) {
  const uint32_t count = std::max(fetch.count, 1U);
  std::string text = fmt::format(R"(  if $number / {0}u >= {1}u {{ return; }}
  let $instance = $number / {0}u + {2}u;
  var $vertex = $number % {0}u + {3}u;
)",
                                 count, fetch.count > 0 ? fetch.instanceCount : 0, fetch.firstInstance, fetch.first);
  if (!fetch.indices) return text;
  const uint32_t bytes = fetch.indices->bytes;
  text += fmt::format("  $vertex = $bits({}u + $vertex * {}u, 0u, {}u);\n", fetch.indices->offset, bytes, bytes * 8);
  if (fetch.indices->restarts)
    text += fmt::format("  if $vertex == {}u {{ return; }}\n", bytes == 2 ? 0xFFFFU : UINT32_MAX);
  return text + fmt::format("  $vertex += {}u;\n", static_cast<uint32_t>(fetch.baseVertex));
}

std::string fetchedInput(const VertexFetch& fetch, const IoVariable& input) {
  if (!input.location) return input.builtin == "vertex_index" ? "$vertex" : "$instance";
  const auto attribute = std::ranges::find(fetch.attributes, *input.location, &FetchedAttribute::location);
  if (attribute == fetch.attributes.end()) throw inputError("the pipeline has no vertex attribute {}", *input.location);
  std::string components;
  for (uint32_t i = 0; i < input.type->width(); ++i) {
    components += fmt::format("{}({}), ", typeName(input.type->leaf()), fetchedComponent(*attribute, i));
  }
  return fmt::format("{}({})", typeName(input.type), components);
}

}  // namespace framescope::wgsl
