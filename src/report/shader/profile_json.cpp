#include "report/shader/profile_json.hpp"

#include "base/json.hpp"
#include "measure/shader/ranked_lines.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"
#include "report/shader/wording.hpp"

namespace framescope::report {
namespace {

Json operationsJson(const shader::OperationMix& mix) {
  Json json = Json::object();
  for (size_t i = 0; i < shader::kOperationCount; ++i) {
    if (mix.values[i] > 0) json[std::string(operationName(static_cast<shader::Operation>(i)))] = mix.values[i];
  }
  return json;
}

class StageJson {
 public:
  explicit StageJson(const frame::StageProfile& stage) : stage_(stage), costs_(stage.costs) {}

  Json write() const {
    Json json{{"stage", stageName(stage_.code.stage)},
              {"entryPoint", stage_.code.entryPoint},
              {"label", stage_.code.label},
              {"sourceHash", stage_.code.sourceHash()}};
    if (!stage_.skipped.empty()) {
      json["skipped"] = stage_.skipped;
      return json;
    }
    json["invocations"] = costs_.invocations;
    json["counting"] = coverageText(stage_);
    json["exact"] = countsAreExact(stage_);
    if (stage_.sameOutputs) json["sameOutputs"] = *stage_.sameOutputs;
    if (costs_.waveSize > 0) json["waveSize"] = costs_.waveSize;
    if (stage_.ms) json["ms"] = estimateJson(*stage_.ms);
    if (!stage_.unmeasured.empty()) json["unmeasured"] = stage_.unmeasured;
    json["cost"] = cost(costs_.cost);
    json["hotLines"] =
        list(measure::rankLines(stage_, 10), [](const measure::HotLine& each) { return each.line->line; });
    json["lines"] = list(costs_.lines, [&](const auto& each) { return line(each); });
    json["statements"] = list(costs_.statements, [&](const auto& each) { return statement(each); });
    json["blocks"] = list(costs_.blocks, [&](const auto& each) { return block(each); });
    json["functions"] = list(costs_.functions, [&](const auto& each) { return function(each); });
    json["stacks"] = list(costs_.stacks, [&](const auto& each) { return function(each); });
    if (costs_.mergedStacks) json["mergedStacks"] = true;
    json["regions"] = list(stage_.checks, region);
    json["source"] = stage_.code.source;
    return json;
  }

 private:
  template <typename Item, typename Convert>
  static Json list(const std::vector<Item>& items, const Convert& convert) {
    Json json = Json::array();
    for (const Item& item : items) json.push_back(convert(item));
    return json;
  }

  static Json cost(const shader::Cost& cost) {
    Json json{{"total", cost.total()}, {"active", cost.active()}, {"waiting", cost.waiting()}};
    for (const CostPart& part : kCostParts) json[part.key] = cost.*part.member;
    return json;
  }

  void addExecutions(Json& json, shader::Executions executions) const {
    json["executions"] = executions.lanes;
    if (costs_.waveSize > 0) json["waves"] = executions.waves;
    if (const auto active = costs_.activeLanes(executions)) json["activeLanes"] = *active;
  }

  void addCost(Json& json, const shader::Cost& own, double calleeCost) const {
    json["percent"] = costs_.percentOf(own.total());
    if (calleeCost > 0) json["percentWithCalls"] = costs_.percentOf(own.total() + calleeCost);
    if (stage_.ms) json["ms"] = costs_.percentOf(own.total()) / 100 * stage_.ms->median;
    json["cost"] = cost(own);
  }

  Json line(const shader::LineProfile& line) const {
    Json json{{"line", line.line}, {"function", line.function}};
    addExecutions(json, line.executions);
    addCost(json, line.cost, line.calleeCost);
    json["operations"] = operationsJson(line.operations);
    for (const shader::FetchReference& fetch : line.waitsOn)
      json["waitsOn"].push_back({{"line", fetch.line}, {"text", fetch.text}});
    return json;
  }

  Json statement(const shader::StatementProfile& statement) const {
    Json json{{"line", statement.position.line}, {"column", statement.position.column}, {"kind", statement.kind}};
    addExecutions(json, statement.executions);
    if (statement.taken) addExecutions(json["taken"], *statement.taken);
    return json;
  }

  Json block(const shader::BlockProfile& block) const {
    Json json{{"firstLine", block.firstLine}, {"lastLine", block.lastLine}};
    addExecutions(json, block.executions);
    addCost(json, block.cost, 0);
    json["operations"] = operationsJson(block.operations);
    return json;
  }

  Json function(const shader::FunctionProfile& function) const {
    Json json{{"name", function.name}, {"line", function.line}, {"calls", function.calls}};
    if (function.caller) json["caller"] = *function.caller;
    addCost(json, function.cost, function.calleeCost);
    return json;
  }

  static Json region(const frame::RegionCheck& check) {
    Json json{{"firstLine", check.firstLine}, {"lastLine", check.lastLine}, {"modelledPercent", check.modelledPercent}};
    if (check.measuredPercent) json["measuredPercent"] = estimateJson(*check.measuredPercent);
    if (!check.unmeasured.empty()) json["unmeasured"] = check.unmeasured;
    return json;
  }

  const frame::StageProfile& stage_;
  const shader::StageCosts& costs_;
};

}  // namespace

Json shaderProfileJson(const webgpu::Model& model, const frame::ShaderProfile& profile) {
  constexpr const char* kOrigins[] = {"measured", "cached", "noisy", "typical"};
  Json json{{"event", eventJson(model, model.event(profile.event))}, {"adapter", profile.adapter.toJson()}};
  json["basis"] = {{"executions", "counted"}, {"waves", "counted"},           {"activeLanes", "counted"},
                   {"percent", "modelled"},   {"cost", "modelled"},           {"lineMs", "modelled"},
                   {"ms", "measured"},        {"measuredPercent", "measured"}};
  if (profile.ms) json["ms"] = estimateJson(*profile.ms);
  json["calibration"] = {{"origin", kOrigins[static_cast<int>(profile.calibration.origin)]},
                         {"weights", operationsJson(profile.calibration.weights)}};
  json["warnings"] = profile.warnings;
  json["stages"] = Json::array();
  for (const frame::StageProfile& stage : profile.stages) json["stages"].push_back(StageJson(stage).write());
  return json;
}

Json revisionJson(const webgpu::Model& model, const frame::Revision& revision, const frame::RevisionResult& result) {
  Json json = Json::object();
  if (result.ratio) json = {{"ratio", result.ratio->value}, {"low", result.ratio->low}, {"high", result.ratio->high}};
  json["significant"] = result.ratio && result.ratio->significant;
  json["identical"] = result.differences.empty();
  if (result.unrepeatable) json["unrepeatable"] = true;
  if (result.oldMs) json["oldMs"] = estimateJson(*result.oldMs);
  if (result.newMs) json["newMs"] = estimateJson(*result.newMs);
  for (const shader::Stage stage : revision.replaced) json["replaced"].push_back(stageName(stage));
  json["differences"] = Json::array();
  for (const frame::OutputDifference& difference : result.differences) {
    Json& item = json["differences"].emplace_back(Json{{"resource", numberOf(difference.resource)},
                                                       {"name", model.nameOfResource(difference.resource)},
                                                       {"differing", difference.differing},
                                                       {"total", difference.total}});
    if (difference.largest) item["largest"] = *difference.largest;
    if (difference.mean) item["mean"] = *difference.mean;
  }
  return json;
}

}  // namespace framescope::report
