#include "frame/change.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/json.hpp"

namespace framescope::frame {
namespace {

std::vector<std::string_view> stageNamesOf(const ShaderEdit& edit) {
  std::vector<std::string_view> names;
  for (const shader::Stage stage : edit.stages) names.push_back(stageName(stage));
  return names;
}

/// A misspelt "events" must not pass for a change that is made everywhere.
void checkMembers(const Json& json, std::string_view what, std::initializer_list<std::string_view> known) {
  if (!json.is_object()) throw inputError("{} must be an object", what);
  for (const auto& member : json.items()) {
    if (std::ranges::count(known, member.key()) == 0)
      throw inputError("{} may have {}, but not '{}'", what, fmt::join(known.begin(), known.end(), ", "), member.key());
  }
}

std::string textMember(const Json& object, const char* key) {
  if (!object.contains(key) || !object[key].is_string()) throw inputError("'{}' must be a string", key);
  return object[key].get<std::string>();
}

const Json& listMember(const Json& object, const char* key) {
  if (!object.contains(key) || !object[key].is_array() || object[key].empty())
    throw inputError("'{}' must be a list of at least one", key);
  return object[key];
}

shader::Stage readStage(const Json& name) {
  using enum shader::Stage;
  for (const shader::Stage stage : {Vertex, Fragment, Compute}) {
    if (name == Json(stageName(stage))) return stage;
  }
  throw inputError("{} is no stage. There are vertex, fragment and compute", toText(name));
}

Change readChange(const Json& json) {
  checkMembers(json, "it", {"kind", "events", "parameters"});
  Change change{textMember(json, "kind")};
  for (const Json& id : json.contains("events") ? listMember(json, "events") : Json::array()) {
    if (!id.is_number_integer() || id < 1 || id > UINT32_MAX) throw inputError("{} is no event's id", toText(id));
    change.target.insert(id.get<EventId>());
  }
  if (!json.contains("parameters")) return change;
  const Json& parameters = json["parameters"];
  checkMembers(parameters, "'parameters'", {"stages", "source", "name"});
  ShaderEdit edit{{}, textMember(parameters, "source"), textMember(parameters, "name")};
  for (const Json& name : listMember(parameters, "stages")) edit.stages.push_back(readStage(name));
  change.parameters = std::move(edit);
  return change;
}

}  // namespace

std::vector<shader::StageCode> ShaderEdit::appliedTo(std::vector<shader::StageCode> original) const {
  for (const shader::Stage stage : stages) {
    const auto code = std::ranges::find(original, stage, &shader::StageCode::stage);
    if (code == original.end()) throw inputError("this event has no {} shader", stageName(stage));
    code->source = source;
    code->label = name;
  }
  return original;
}

bool isTuning(std::string_view kind) {
  using namespace tuning;
  const auto kinds = {kSource, kDispatchSize, kUnreadPass, kStoreDiscard, kLoadClear, kCullBack, kFrontToBack};
  return std::ranges::find(kinds, kind) != kinds.end();
}

void checkChange(const Change& change, std::span<const Experiment> experiments) {
  const ShaderEdit* edit = std::get_if<ShaderEdit>(&change.parameters);
  if (change.kind == kShaderChange) {
    if (edit && !edit->stages.empty() && !change.target.empty()) return;
    throw inputError("a change to a shader needs its events, and the stages and source as parameters");
  }
  const auto experiment = std::ranges::find(experiments, change.kind, &Experiment::name);
  if (experiment == experiments.end()) {
    std::string kinds;
    for (const Experiment& each : experiments) kinds.append(each.name).append(", ");
    throw inputError("'{}' is no kind of change. There are {}{}", change.kind, kinds, kShaderChange);
  }
  if (edit) throw inputError("{} takes no parameters", change.kind);
  if (experiment->advice.empty() && !change.target.empty())
    throw inputError("{} only diagnoses, and is made everywhere or not at all", change.kind);
}

std::string changeText(const Change& change) {
  const ShaderEdit* edit = std::get_if<ShaderEdit>(&change.parameters);
  const std::string what =
      edit ? fmt::format("{} ({})", change.kind, fmt::join(stageNamesOf(*edit), ", ")) : change.kind;
  if (change.target.empty()) return what + " everywhere";
  return fmt::format("{} in event{} {}", what, change.target.size() > 1 ? "s" : "", fmt::join(change.target, ", "));
}

Json changesJson(std::span<const Change> changes) {
  Json list = Json::array();
  for (const Change& change : changes) {
    Json& json = list.emplace_back(Json{{"kind", change.kind}});
    if (!change.target.empty()) json["events"] = change.target;
    if (const ShaderEdit* edit = std::get_if<ShaderEdit>(&change.parameters))
      json["parameters"] = {{"stages", stageNamesOf(*edit)}, {"source", edit->source}, {"name", edit->name}};
  }
  return list;
}

std::vector<Change> readChanges(const Json& json, std::span<const Experiment> experiments) {
  if (!json.is_array()) throw inputError("the changes must be a list");
  std::vector<Change> changes;
  for (size_t index = 0; index < json.size(); ++index) {
    try {
      checkChange(changes.emplace_back(readChange(json[index])), experiments);
    } catch (const Error& error) {
      throw inputError("change {}: {}", index + 1, error.what());
    }
  }
  return changes;
}

}  // namespace framescope::frame
