#include "shader/glsl/profile/shader_editor.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace framescope::glsl {

ShaderEditor::ShaderEditor(const Module& module) : SourceEdits(module.text()), module_(module) {
  for (int number = 1; module.text().find(prefix_) != std::string::npos; number *= 2)
    prefix_ = fmt::format("fs{}_", number);
}

std::string ShaderEditor::addFloat(std::string_view stem, double value) {
  declare(fmt::format("highp float {} = {:.1f};", name(stem), value));
  return name(stem);
}

void ShaderEditor::replaceBuiltin(std::string_view builtin, const std::string& replacement) {
  for (const Expr* use : module_.builtinUses()) {
    if (use->name == builtin) replace(use->range, replacement);
  }
}

std::string ShaderEditor::surviveDiscards() {
  if (!module_.main().effects.discards) return "1.0";
  alive_ = addFloat("alive", 1);
  module_.forEachStatement([&](const Stmt& stmt) {
    if (stmt.kind == Stmt::Kind::Discard) replace(stmt.range, alive_ + " = 0.0;");
  });
  return alive_;
}

std::string ShaderEditor::finish() const { return module_.header() + declarations_ + apply() + "\n"; }

std::string ShaderEditor::finishThen(std::string_view declarations, std::string_view statements) {
  for (const Range place : module_.main().names) replace(place, name("main"));
  return fmt::format("{}{}\nvoid main() {{ {}(); {} }}\n", finish(), declarations, name("main"), statements);
}

std::string ShaderEditor::vertexReadout(Readout& readout, const std::string& choice, const std::string& place) {
  const bool isNew = module_.version() == 300;
  readout.fragment = fmt::format(
      fmt::runtime(isNew ? "#version 300 es\nin highp vec4 {0}0; out highp vec4 sum; void main() {{ sum = {0}0; }}"
                         : "varying highp vec4 {0}0; void main() {{ gl_FragColor = {0}0; }}"),
      name("numbers"));
  // A float adds ones exactly only up to 2^24, so the points are scattered. The comparisons keep a NaN out.
  constexpr std::string_view kScatter = R"(
    highp vec2 {0} = fract(gl_Position.xy * 97.3 + gl_Position.zw * 31.7);
    gl_Position = vec4({0}.x > 0.1 && {0}.x < 0.9 ? {0}.x : 0.5, {0}.y > 0.1 && {0}.y < 0.9 ? {0}.y : 0.5, 0.5, 1.0);
    gl_Position.xy = gl_Position.xy * 2.0 - 0.97;
    gl_PointSize = 1.0;)";
  return finishThen(
      fmt::format("{} highp vec4 {}0;", isNew ? "out" : "varying", name("numbers")),
      choice + (place.empty()
                    ? fmt::format(kScatter, name("place"))
                    : fmt::format("gl_Position = vec4({} * 2.0 - 1.0, 0.5, 1.0); gl_PointSize = 1.0;", place)));
}

Readout ShaderEditor::finishAsReadout(std::vector<std::string> numbers, uint32_t mostTargets,
                                      const std::string& place) {
  const bool isVertex = module_.stage() == Stage::Vertex, isNew = module_.version() == 300;
  const auto vectors = static_cast<uint32_t>((numbers.size() + 3) / 4);
  Readout readout{.groupUniform = name("group"), .targets = isVertex || !isNew ? 1 : std::min(mostTargets, vectors)};
  readout.groups = (vectors + readout.targets - 1) / readout.targets;
  numbers.resize(size_t{4} * readout.targets * readout.groups, "0.0");
  declare(fmt::format("uniform highp float {};", readout.groupUniform));

  std::string choice, outputs;
  for (uint32_t vector = 0; vector < readout.groups * readout.targets; ++vector) {
    const auto first = numbers.begin() + ptrdiff_t{4} * vector;
    const std::string output =
        isVertex || isNew ? name("numbers") + std::to_string(vector % readout.targets) : "gl_FragColor";
    choice += fmt::format("if ({} == {}.0) {} = vec4({});\n", readout.groupUniform, vector / readout.targets, output,
                          fmt::join(first, first + 4, ", "));
    if (isNew && vector < readout.targets)
      outputs += fmt::format("layout(location = {}) out highp vec4 {};", vector, output);
  }
  if (isVertex) {
    readout.source = vertexReadout(readout, choice, place);
    return readout;
  }
  // The shader's own outputs become plain variables.
  for (const Range qualifier : module_.outputQualifiers()) replace(qualifier, "");
  if (!isNew) declare(fmt::format("highp vec4 {}; highp vec4 {}[16];", name("colour"), name("data")));
  for (const char* colour : {"gl_FragColor", "gl_SecondaryFragColorEXT"}) replaceBuiltin(colour, name("colour"));
  for (const char* data : {"gl_FragData", "gl_SecondaryFragDataEXT"}) replaceBuiltin(data, name("data"));
  readout.source = finishThen(outputs, choice);
  return readout;
}

}  // namespace framescope::glsl
