#include "report/shader/profile_result.hpp"

#include "advise/line_origin.hpp"
#include "frame/sources.hpp"
#include "measure/shader/ranked_lines.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"
#include "report/shader/wording.hpp"

namespace framescope::report {
namespace {

results::ByName<double> operationsOf(const shader::OperationMix& mix) {
  results::ByName<double> operations;
  for (size_t i = 0; i < shader::kOperationCount; ++i) {
    if (mix.values[i] > 0) operations[operationName(static_cast<shader::Operation>(i))] = mix.values[i];
  }
  return operations;
}

results::Cost costResult(const shader::Cost& cost) {
  return {cost.total(), cost.active(), cost.waiting(),       cost.arithmetic, cost.transcendental,
          cost.texture, cost.memory,   cost.synchronisation, cost.idleLanes};
}

results::CountedStage countedStage(const frame::Model& model, const frame::StageProfile& stage) {
  const advise::LineOrigins origins(model, stage.code);
  const shader::StageCosts& costs = stage.costs;
  const auto runs = [&](shader::Executions executions) -> results::Runs {
    return {executions.lanes, costs.waveSize > 0 ? std::optional(executions.waves) : std::nullopt,
            costs.activeLanes(executions)};
  };
  const auto costed = [&](const shader::Cost& own, double calleeCost) -> results::Costed {
    const double percent = costs.percentOf(own.total());
    return {percent, calleeCost > 0 ? costs.percentOf(own.total() + calleeCost) : 0,
            stage.ms ? std::optional(percent / 100 * stage.ms->median) : std::nullopt, costResult(own)};
  };
  const auto function = [&](const shader::FunctionProfile& each) -> results::FunctionProfile {
    return {costed(each.cost, each.calleeCost), each.name, each.line, each.calls, each.caller};
  };
  results::CountedStage result{.invocations = costs.invocations,
                               .counting = coverageText(stage),
                               .exact = !stage.rounded && stage.coverage != frame::Coverage::PassingSamples &&
                                        stage.coverage != frame::Coverage::PixelCentres,
                               .sameOutputs = stage.sameOutputs,
                               .waveSize = costs.waveSize,
                               .ms = resultOf(stage.ms),
                               .unmeasured = stage.unmeasured,
                               .cost = costResult(costs.cost),
                               .mergedStacks = costs.mergedStacks,
                               .source = stage.code.source};
  for (const measure::HotLine& hot : measure::rankLines(stage, 10)) result.hotLines.push_back(hot.line->line);
  for (const shader::LineProfile& line : costs.lines) {
    result.lines.push_back({runs(line.executions), costed(line.cost, line.calleeCost), line.line, line.function,
                            operationsOf(line.operations)});
    const advise::LineOrigin origin = origins.of(line);
    result.lines.back().source = frame::sourceOf(origin.place);
    result.lines.back().renumbered = stage.numberAsWritten(line.line);
    result.lines.back().feature = origin.feature;
    for (const shader::FetchReference& fetch : line.waitsOn)
      result.lines.back().waitsOn.push_back({fetch.line, fetch.text});
  }
  for (const auto& [position, kind, executions, taken] : costs.statements)
    result.statements.push_back(
        {runs(executions), position.line, position.column, kind, taken ? std::optional(runs(*taken)) : std::nullopt});
  for (const shader::BlockProfile& block : costs.blocks)
    result.blocks.push_back({runs(block.executions), costed(block.cost, 0), block.firstLine, block.lastLine,
                             operationsOf(block.operations)});
  for (const shader::FunctionProfile& each : costs.functions) result.functions.push_back(function(each));
  for (const shader::FunctionProfile& each : costs.stacks) result.stacks.push_back(function(each));
  for (const frame::RegionCheck& check : stage.checks)
    result.regions.push_back(
        {check.firstLine, check.lastLine, check.modelledPercent, resultOf(check.measuredPercent), check.unmeasured});
  return result;
}

}  // namespace

results::ShaderProfile profileResult(const frame::Model& model, const frame::ShaderProfile& profile) {
  using enum results::Basis;
  constexpr const char* kOrigins[] = {"measured", "cached", "noisy", "typical"};
  results::ShaderProfile result{.event = eventResult(model, model.event(profile.event)),
                                .adapter = detailsOf(profile.adapter),
                                .basis = {{"executions", Counted},
                                          {"waves", Counted},
                                          {"activeLanes", Counted},
                                          {"percent", Modelled},
                                          {"cost", Modelled},
                                          {"lineMs", Modelled},
                                          {"ms", Measured},
                                          {"measuredPercent", Measured}},
                                .ms = resultOf(profile.ms),
                                .calibration = {kOrigins[static_cast<int>(profile.calibration.origin)],
                                                operationsOf(profile.calibration.weights)},
                                .warnings = profile.warnings};
  for (const frame::StageProfile& stage : profile.stages) {
    const shader::StageCode& code = stage.code;
    result.stages.push_back(
        {std::string(stageName(code.stage)), code.entryPoint, code.label, code.sourceHash(), stage.skipped});
    if (stage.skipped.empty()) result.stages.back().countedStage = countedStage(model, stage);
  }
  return result;
}

results::EditEffect editEffect(const frame::Model& model, const frame::Revision& revision,
                               const frame::RevisionResult& result) {
  results::EditEffect effect{resultOf(result.ratio),     result.ratio && result.ratio->significant,
                             result.differences.empty(), result.unrepeatable,
                             resultOf(result.oldMs),     resultOf(result.newMs)};
  for (const shader::Stage stage : revision.replaced) effect.replaced.emplace_back(stageName(stage));
  for (const auto& [id, differing, total, largest, mean] : result.differences)
    effect.differences.push_back({{numberOf(id), model.nameOfResource(id), differing, total}, largest, mean});
  return effect;
}

}  // namespace framescope::report
