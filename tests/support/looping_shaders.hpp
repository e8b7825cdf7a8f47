#pragma once

#include <random>
#include <string>

#include <fmt/format.h>

#include "shader/wgsl/module.hpp"

namespace framescope::test {

/// A fragment shader whose loops all end by adding up a step that it reads from a texture. With a step of zero, or
/// without the right statement, none of them would.
class LoopingShader {
 public:
  explicit LoopingShader(uint32_t seed) : random_(seed) {
    const std::string body = loop(0) + loop(0);
    source = functions_ + R"(
@group(0) @binding(0) var steps: texture_2d<f32>;
var<private> sum: f32;
fn advance(t: ptr<function, f32>, step: f32) { *t += step; }
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0.5, 1);
}
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
let step = textureLoad(steps, vec2u(at.xy), 0).x;
)" + body + "return vec4f(fract(sum));\n}";
  }

  std::string source;
  /// How many of its loops depend on the step.
  size_t openLoops = 0;

 private:
  std::string loop(int depth) {
    constexpr std::string_view kForms[] = {
        "for (var i = 0; i < 3; i++) {{\nlet {t} = f32(i);\n{body}}}",
        "var {t} = 0.0;\nwhile {t} < 1 {{\n{body}{t} += step;\n}}",
        "var {t} = 0.0;\nloop {{\n{body}{t} += step;\nif {t} >= 1 {{ break; }}\n}}",
        "var {t} = 0.0;\nloop {{\n{body}continuing {{\n{t} += step;\nbreak if {t} >= 1;\n}}\n}}",
        "for (var {t} = 0.0; {t} < 1; {t} += step) {{\nif sum > 9 {{ continue; }}\n{body}}}",
        "var {t} = 0.0;\nfor (var i = 0; i < 2000000000; i++) {{\n{t} += step;\nif {t} >= 1 {{ break; }}\n{body}}}",
        "var {t} = 0.0;\nfor (var i = 0; i < 1; i++) {{\n{body}{t} += step;\nif {t} < 1 {{ i--; }}\n}}",
        "var {t} = 0.0;\nwhile {t} < 1 {{\n{body}advance(&{t}, step);\n}}",
        "var {t} = 0.0;\nloop {{\n{body}{t} += step;\nswitch u32({t}) {{case 0 {{break;}} default {{return 1;}}}}}}"};
    const size_t form = random_() % std::size(kForms);
    openLoops += form > 0 ? 1 : 0;
    const std::string name = fmt::format("t{}", names_++);
    std::string body = fmt::format("sum += sin({});\n", name);
    if (depth == 0 && random_() % 2 == 0) body += loop(depth + 1);
    std::string text = fmt::format(fmt::runtime(kForms[form]), fmt::arg("t", name), fmt::arg("body", body)) + "\n";
    if (form + 1 < std::size(kForms)) return text;
    functions_ += fmt::format("fn to_{}(step: f32) -> f32 {{\n{}}}\n", name, text);
    return fmt::format("sum += to_{}(step);\n", name);
  }

  std::mt19937 random_;
  std::string functions_;
  int names_ = 0;
};

/// Calls `visit` with each statement that stands in a block of what an entry point runs, and its function.
template <typename Visit>
void forEachStatement(const wgsl::EntryPoint& entry, const Visit& visit) {
  for (const wgsl::Decl* function : entry.uses) {
    wgsl::walk(static_cast<const wgsl::Stmt*>(function->body), [&](const wgsl::Stmt& block) {
      if (block.kind != wgsl::StmtKind::Block) return;
      for (const wgsl::Stmt* stmt : block.children) visit(*function, *stmt);
    });
  }
}

}  // namespace framescope::test
