#include "shader/wgsl/profile/counting.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "shader/wgsl/profile/entry_wrapper.hpp"

namespace framescope::wgsl {
namespace {

constexpr uint32_t kMaxCounters = 8000;

/// The low word wraps at most once in an addition, and the invocation that wraps it carries.
constexpr std::string_view kAtomicFlush =
    R"(@group(0) @binding({0}) var<storage, read_write> $totals: array<atomic<u32>>;
fn $flush() {{
  for (var $slot = 0u; $slot < {1}u; $slot++) {{
    let $count = $counts[$slot];
    if $count != 0u && atomicAdd(&$totals[$slot * 2u], $count) + $count < $count {{
      atomicAdd(&$totals[$slot * 2u + 1u], 1u);
    }}
  }}
}}
)";

/// Writes the declarations and the entry point that go around the counting copies.
class CountingWriter {
 public:
  CountingWriter(const EntryPoint& entry, const CountingOptions& options, const GeneratedNames& names, uint32_t slots)
      : entry_(entry), options_(options), wrapper_(entry, names, options.vertices), slots_(slots) {}

  std::string write() {
    std::string body;
    if (entry_.stage == Stage::Fragment && options_.waves) {
      // A helper lane covers no sample. It must not be the one to count its wave, since its counts are dropped.
      body += fmt::format("  $live = u32({} != 0u);\n", wrapper_.builtin("sample_mask"));
    }
    if (options_.waves)
      body += fmt::format("  $counts[{}] = $leads() * {};\n", slots_ - 1, wrapper_.builtin("subgroup_size"));
    const std::string result = options_.blended ? " -> $Colors" : wrapper_.ownResult();
    const bool returns = !options_.blended && !result.empty();
    body += fmt::format("  {}$0({});\n", returns ? "let $result = " : "", wrapper_.arguments());
    body += options_.blended ? returnCounts(*options_.blended)
            : returns        ? "  $flush();\n  return $result;\n"
                             : "  $flush();\n";
    return declarations() + wrapper_.text(result, body);
  }

 private:
  std::string returnCounts(const BlendedOutput& output) {
    std::string colors;
    for (uint32_t slot = 0; slot < output.slotsPerDraw(); slot += output.multisampled ? 1 : 4) {
      colors += output.multisampled ? fmt::format("$drawn({}u) * $share, ", slot)
                                    : fmt::format("vec4f($drawn({}u), $drawn({}u), $drawn({}u), $drawn({}u)), ", slot,
                                                  slot + 1, slot + 2, slot + 3);
    }
    const std::string share = output.multisampled ? fmt::format("  let $share = f32({}u / countOneBits({} & 15u));\n",
                                                                output.scale(), wrapper_.builtin("sample_mask"))
                                                  : "";
    return fmt::format("{}  return $Colors({});\n", share, colors);
  }

  std::string blendDeclarations(const BlendedOutput& output) const {
    std::string members;
    for (uint32_t i = 0; i < output.targets; ++i) {
      members += fmt::format("@location({0}) c{0}: {1}, ", i, output.multisampled ? "f32" : "vec4f");
    }
    return fmt::format(R"(struct $Colors {{ {} }}
@group(0) @binding({}) var<uniform> $window: vec4u;
fn $drawn($slot: u32) -> f32 {{ return f32($counts[$window.x + $slot]); }}
)",
                       members, options_.binding);
  }

  std::string declarations() const {
    const bool isFragment = entry_.stage == Stage::Fragment;
    const uint32_t padding = options_.blended ? options_.blended->slotsPerDraw() : 0;
    std::string text = fmt::format("var<private> $counts: array<u32, {}>;\n{} $live = 1u;\n", slots_ + padding,
                                   isFragment ? "var<private>" : "const");
    if (options_.waves) {
      text += fmt::format("@diagnostic(off, subgroup_uniformity) fn $leads() -> u32 {{ return {}; }}\n",
                          isFragment ? "u32(subgroupExclusiveAdd($live) == 0u) & $live" : "u32(subgroupElect())");
    }
    text += fmt::format(
        "fn $hit($k: u32) -> bool {{ {} return true; }}\n",
        options_.waves ? "$counts[$k * 2u] += $live; $counts[$k * 2u + 1u] += $leads();" : "$counts[$k] += $live;");
    if (entry_.stage == Stage::Vertex) text += vertexFetchDeclarations(options_.vertexBinding);
    return text + (options_.blended ? blendDeclarations(*options_.blended)
                                    : fmt::format(kAtomicFlush, options_.binding, slots_));
  }

  const EntryPoint& entry_;
  const CountingOptions& options_;
  EntryWrapper wrapper_;
  uint32_t slots_;
};

}  // namespace

CountingShader addCounting(const Module& module, const EntryPoint& entry, const CountingOptions& options) {
  const GeneratedNames names(module);
  CountingShader shader{.entryPoint = names.expand("$main"), .waves = options.waves};
  // A discarded fragment writes nothing. So it either hands its counts over first, or, where they are its colours,
  // only stops counting; it goes on as a helper lane in both cases.
  const std::string discardText = names.expand(options.blended ? "$live = 0u;" : "$flush(); $live = 0u; discard;");
  const std::string copies = copyWithCounters(module, entry, names, discardText, shader.plan);
  if (shader.plan.counterCount > kMaxCounters) {
    throw inputError("'{}' needs {} counters, and the limit is {}", entry.name, shader.plan.counterCount, kMaxCounters);
  }
  SourceEdits original = names.edits();
  if (module.source().starts_with("\xEF\xBB\xBF")) original.replace({0, 3}, "");
  if (options.waves && !module.enables("subgroups")) original.insert(0, "enable subgroups; ");
  shader.source = original.apply() + "\n" + copies +
                  names.expand(CountingWriter(entry, options, names, shader.slotCount()).write());
  return shader;
}

uint32_t freeBinding(const Module& module, uint32_t first) {
  for (const Binding& used : module.bindings()) {
    if (used.group == 0 && used.binding == first) ++first;
  }
  return first;
}

std::string_view earlyTestObstacle(const EntryPoint& entry, bool writesDepthOrStencil) {
  if (entry.output("frag_depth")) return "writes frag_depth";
  if ((entry.function->effects & kWritesResources) != 0) return "writes to storage";
  if (!writesDepthOrStencil) return "";
  if ((entry.function->effects & kDiscards) != 0) return "can discard while depth or stencil is written";
  return entry.output("sample_mask") ? "writes sample_mask while depth or stencil is written" : "";
}

}  // namespace framescope::wgsl
