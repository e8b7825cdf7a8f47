#include "shader/glsl/debug_forms.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "base/error.hpp"
#include "shader/glsl/outline.hpp"

namespace framescope::glsl {
namespace {

/// Added code must also use what stands in for the shader's colours.
std::string expanded(const ShaderEditor& editor, std::string text) {
  boost::replace_all(text, "gl_FragColor", "$colour");
  boost::replace_all(text, "gl_FragData", "$data");
  boost::replace_all(text, "$", editor.name(""));
  return text;
}

void addEdits(ShaderEditor& editor, const TextEdits& edits) {
  for (const TextEdit& edit : edits) editor.replace(edit.range, expanded(editor, edit.text));
}

std::string resultOf(const outline::Program& program) {
  if (program.stage == Stage::Vertex) return "gl_Position";
  for (const outline::Variable& variable : program.ownVariables) {
    const outline::Type& type = variable.type.isArray ? variable.type.members[0] : variable.type;
    if (variable.storage == outline::Variable::Storage::Output && variable.writes > 0 &&
        !variable.name.starts_with("gl_FragDepth"))
      return recordOf(program, type.rows, variable.name + (variable.type.isArray ? "[0]" : ""));
  }
  return "vec4(0.0)";
}

std::vector<std::string> numbersOf(const std::string& record) {
  return {record + ".x", record + ".y", record + ".z", record + ".w"};
}

}  // namespace

Readout tracingForm(const Module& module, const Instrumentation& tracing) {
  ShaderEditor editor(module);
  editor.declare(expanded(
      editor, fmt::format("uniform highp float $wanted; highp float $records = 0.0; highp vec4 $kept = vec4(0.0);\n"
                          "void $write(highp vec4 $record) {{ if ($records + {}.0 == $wanted) $kept = $record; }}{}",
                          kRecordsBeforeSteps, tracing.declarations)));
  addEdits(editor, tracing.edits);
  const std::string record = fmt::format(
      "($wanted == 0.0 ? vec4({}) : $wanted == 1.0 ? vec4({}) + vec4(0.0, 1.0, 0.0, 0.0) : $wanted == 2.0 ? {} : "
      "$kept)",
      kTraceSummary[0], kTraceSummary[1], resultOf(*outlineOf(module)));
  Readout readout = editor.finishAsReadout(numbersOf(expanded(editor, record)), 1, "vec2(0.5)");
  readout.groupUniform = editor.name("wanted");
  return readout;
}

MeshForm meshForm(const Module& module, uint32_t side) {
  using enum outline::Variable::Storage;
  const auto program = outlineOf(module);
  ShaderEditor editor(module);
  MeshForm form{.columns = {{"gl_Position", {outline::Type::Scalar::Float, 4}, "gl_Position"}},
                .placeAttributes = {editor.name("vertex"), editor.name("instance")}};
  for (const auto storage : {Output, Input}) {
    form.outputs = form.columns.size();
    for (const outline::Variable& variable : program->ownVariables) {
      const outline::Type& type = variable.type;
      if (variable.storage != storage || variable.name.starts_with("gl_") || !type.isNumbers() ||
          variable.reads + variable.writes == 0)
        continue;
      for (uint32_t column = 0; column < type.columns; ++column) {
        const std::string name = type.columns == 1 ? variable.name : fmt::format("{}[{}]", variable.name, column);
        form.columns.push_back({name, {type.scalar, type.rows}, name});
      }
    }
  }
  std::vector<std::string> numbers;
  for (const TracedValue& column : form.columns)
    std::ranges::move(numbersOf(recordOf(*program, column.type.rows, column.code)), std::back_inserter(numbers));
  for (const std::string& name : form.placeAttributes)
    editor.declare(fmt::format("{} highp float {};", module.version() == 300 ? "in" : "attribute", name));
  const std::string place =
      fmt::format("(vec2(mod($vertex + $instance, {0}.0), floor(($vertex + $instance) / {0}.0)) + 0.5) / {0}.0", side);
  form.readout = editor.finishAsReadout(std::move(numbers), 1, expanded(editor, place));
  return form;
}

Readout showingForm(const Module& module, uint32_t line, const std::string& expression) {
  ShaderEditor editor(module);
  std::string widenings = "highp vec3 $shown = vec3(0.0);\n";
  for (const char* type :
       {"highp float", "highp int", "bool", "highp vec3", "highp ivec3", "highp vec4", "highp ivec4"})
    widenings += fmt::format("highp vec3 $widen({} v) {{ return vec3(v); }}\n", type);
  for (const char* type : {"highp vec2", "highp ivec2"})
    widenings += fmt::format("highp vec3 $widen({} v) {{ return vec3(v, 0.0); }}\n", type);
  editor.declare(expanded(editor, widenings));
  addEdits(editor, showingOf(*outlineOf(module), line, "$widen(" + expression + ")").edits);
  Readout readout = editor.finishAsReadout(numbersOf(expanded(editor, "vec4($shown, 1.0)")), 1);
  const Module edited(readout.source, module.stage(), module.extensions());
  if (const auto& fault = edited.error())
    throw inputError("`{}` is no scalar or vector on line {}: {}", expression, line, fault->message);
  return readout;
}

}  // namespace framescope::glsl
