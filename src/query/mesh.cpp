#include "query/mesh.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "advise/invisible_draw.hpp"
#include "report/events.hpp"

namespace framescope::query {
namespace {

results::Numbers valueInMesh(const frame::Mesh& mesh, size_t vertex, size_t column) {
  const shader::Record& record = mesh.at(vertex, column);
  return {{record.begin(), record.begin() + mesh.columns[column].width}};
}

std::optional<size_t> inputPositionOf(const frame::Mesh& mesh) {
  std::optional<size_t> found;
  for (size_t index = 0; index < mesh.columns.size(); ++index) {
    const frame::Mesh::Column& column = mesh.columns[index];
    if (column.isOutput || column.width < 2) continue;
    if (boost::icontains(column.name, "pos")) return index;
    found = found.value_or(index);
  }
  return found;
}

}  // namespace

void checkIsDraw(const frame::Event& event) {
  if (event.kind != frame::EventKind::Draw)
    throw inputError("event {} is a {}, and only a draw has vertices and pixels. `framescope events` lists them",
                     event.id, nameOf(event.kind));
}

InspectedDraw::InspectedDraw(frame::Backend& backend, const frame::Model& model, const frame::Event& draw) {
  constexpr const char* kTopologies[] = {"points",    "lines",          "line strip",
                                         "triangles", "triangle strip", "triangle fan"};
  checkIsDraw(draw);
  const auto debugger = backend.debugger(model, draw);
  mesh = debugger->mesh();
  whole = {.event = report::eventResult(model, draw),
           .topology = kTopologies[static_cast<size_t>(mesh.topology)],
           .vertices = mesh.count,
           .instances = mesh.instances,
           .nearest = mesh.nearest,
           .indices = {mesh.indices.begin(), mesh.indices.end()},
           .primitives = advise::primitivesOf(mesh)};
  const std::optional<size_t> input = inputPositionOf(mesh);
  for (size_t vertex = 0; vertex < mesh.indices.size(); ++vertex) {
    whole.positions.push_back(valueInMesh(mesh, vertex, 0));
    if (input) whole.inputPositions.push_back(valueInMesh(mesh, vertex, *input));
  }
  const auto vertexShader = model.outlineOf(model.stagesOf(draw).at(0));
  if (auto reason =
          advise::whyInvisible(mesh, debugger->rasterFacts(), debugger->closedGate(std::nullopt), vertexShader.get())) {
    whole.invisible = std::move(reason->word);
    whole.why = std::move(reason->text);
    whole.evidence = std::move(reason->evidence);
  }
}

results::DrawnMesh InspectedDraw::page(uint64_t first, uint64_t count) const {
  results::DrawnMesh result = whole;
  result.first = first;
  for (size_t column = 0; column < mesh.columns.size(); ++column) {
    result.attributes.push_back({mesh.columns[column].name, mesh.columns[column].isOutput});
    for (size_t vertex = first; vertex - first < count && vertex < mesh.indices.size(); ++vertex)
      result.attributes.back().values.push_back(valueInMesh(mesh, vertex, column));
  }
  return result;
}

results::HiddenDraws hiddenDraws(frame::Backend& backend, const frame::Model& model, Progress& progress) {
  const std::vector<EventId> draws = model.draws();
  results::HiddenDraws hidden;
  for (std::span<const EventId> waiting(draws); !waiting.empty();) {
    progress.update(fmt::format("{} draws left", waiting.size()));
    for (const auto& [id, counted] : backend.countNextDraws(model, waiting)) {
      const auto debugger = backend.debugger(model, model.event(id));
      const bool isStopped =
          counted.samplesPassed ? *counted.samplesPassed == 0 : debugger->closedGate(std::nullopt).has_value();
      if (isStopped || !debugger->rasterFacts().masking.empty()) hidden.events.push_back(id);
    }
  }
  return hidden;
}

}  // namespace framescope::query
