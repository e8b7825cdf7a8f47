// Which of a draw's two shaders an edited text is meant for.
#include "base/error.hpp"
#include "webgl/model/model.hpp"

namespace framescope::webgl {

Revision Model::revise(const Event& event, const std::string& source, const std::string& name,
                       std::optional<Stage> stage) const {
  const Program& program = programOf(event);
  const Context& context = end_.context(program.context);
  if (stage == Stage::Compute) throw inputError("this event has no compute shader");
  const glsl::Module& asVertex = shaders_.of(context, source, Stage::Vertex);
  const bool placesVertices =
      asVertex.valid() ? asVertex.uses("gl_Position") : source.find("gl_Position") != std::string::npos;
  // One that only feeds a buffer need not place its vertices.
  const bool feedsOnly = !program["varyings"].elements().empty() &&
                         source.find(program["varyings"][size_t{0}].text()) != std::string::npos &&
                         !shaders_.mayUse(end_, program, Stage::Vertex, "gl_Position");
  const Stage meant = stage.value_or(placesVertices || feedsOnly ? Stage::Vertex : Stage::Fragment);
  if (meant == Stage::Fragment && placesVertices)
    throw inputError("{} sets gl_Position, so it is no fragment shader. Leave out --stage, or give --stage vertex",
                     name);
  if (source.find("main") == std::string::npos)
    throw inputError("{} has no function main. It must be the whole shader, as --extract saves it", name);

  Revision revision{{kShaderChange, {event.id}, ShaderEdit{{meant}, source, name}}, {meant}};
  // Text that the front end cannot read goes to the browser, whose compiler has the last word.
  const glsl::Module &edit = shaders_.of(context, source, meant), &before = shaders_.of(end_, program, meant);
  if (edit.valid() && before.valid() && edit.text() == before.text())
    revision.warnings.push_back(
        fmt::format("{} changes nothing that this event runs, so the original is held against itself", name));
  return revision;
}

}  // namespace framescope::webgl
