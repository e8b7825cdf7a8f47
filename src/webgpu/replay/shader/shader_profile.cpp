#include <algorithm>
#include <cmath>

#include "shader/wgsl/profile/cut.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/shader/event_outputs.hpp"
#include "webgpu/replay/shader/interleaved.hpp"
#include "webgpu/replay/shader/stage_loops.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::webgpu {
namespace {

class ShaderProfiler {
 public:
  ShaderProfiler(Session& session, const Model& model, const Event& event, const Shaders& shaders,
                 const Calibration& calibration, const ShaderOptions& options, Progress& progress)
      : session_(session),
        model_(model),
        event_(event),
        shaders_(shaders),
        options_(options),
        progress_(progress),
        counter_(session, model, event, calibration.weights, boundSampling(model, event)),
        cutBindings_{counter_.spareBindings()[0], counter_.spareBindings()[1]},
        timed_(model, event),
        profile_{.event = event.id, .adapter = session.adapter(), .calibration = calibration} {}

  ShaderProfile run() {
    const Replay plain = session_.holdOriginal(cutAfter(model_, event_.id));
    variants_.push_back({timed_.program(shaders_)});
    for (const StageCode& code : shaders_.stages) {
      if (options_.stage && code.stage != options_.stage) continue;
      progress_.stage(fmt::format("Counting the {} shader", stageName(code.stage)));
      StageProfile& stage = profile_.stages.emplace_back(StageProfile{.code = code});
      stage.skipped = failureOf([&] { count(stage); });
    }
    if (options_.budgetSeconds == 0) return std::move(profile_);
    double cost = 0;
    for (const StageProfile& stage : profile_.stages) cost += stage.costs.cost.total();
    for (StageProfile& stage : profile_.stages) {
      if (stage.skipped.empty()) addVariants(stage, stage.costs.cost.total() >= options_.leastShareChecked * cost);
    }
    time();
    return std::move(profile_);
  }

 private:
  /// Counts with atomics, since blended counts take the place of the colours.
  bool countingKeepsOutputs(const ParsedStage& parsed) {
    const EventOutputs outputs(model_, event_, shaders_);
    const std::vector<Bytes> counting =
        outputs.readAfter(session_, counter_.streamWithAtomics(shaders_, parsed, options_.useSubgroups));
    return outputs.compare(outputs.read(session_, shaders_), counting).empty();
  }

  CountingFeatures features() const { return {options_.useSubgroups, options_.useFloatBlending}; }

  /// Measured when first needed.
  const wgsl::LoopLimits& limitsOf(Stage stage) {
    const auto known = limits_.find(stage);
    return known != limits_.end() ? known->second : limits_[stage] = measureLoopLimits(counter_, shaders_, stage);
  }

  /// The event's shaders, with guards in all that a change to one stage can reach.
  Shaders guardedFrom(Stage changed) {
    Shaders shaders = shaders_;
    for (StageCode& code : shaders.stages) {
      if (code.stage >= changed) code.source = guardLoops(ParsedStage(code).module, limitsOf(code.stage)).source;
    }
    return shaders;
  }

  /// Puts a cut in place of one stage, with the buffers that it needs.
  Shaders withCut(Rerun& rerun, Shaders shaders, Stage stage, const wgsl::CutShader& cut) const {
    shaders[stage].source = cut.source;
    shaders.extraStage = stage;
    shaders.extras.push_back({cutBindings_.uniform, "uniform", rerun.makeBuffer(16, "uniform")});
    if (cut.usesStorage) shaders.extras.push_back({cutBindings_.storage, "storage", rerun.makeBuffer(16, "storage")});
    return shaders;
  }

  size_t addVariant(const Shaders& shaders, Stage stage) {
    variants_.push_back({timed_.program(shaders), stage == Stage::Vertex});
    return variants_.size() - 1;
  }

  void count(StageProfile& stage) {
    const Stage kind = stage.code.stage;
    const ParsedStage& parsed = parsed_.try_emplace(kind, stage.code).first->second;
    stage.code.entryPoint = parsed.entry->name;
    const CountedStage counted = counter_.count(counter_.rerun(), shaders_, parsed, features());
    stage.costs = counted.costs.costs();
    stage.coverage = counted.coverage;
    stage.obstacle = counted.obstacle;
    stage.rounded = counted.rounded;
    if (options_.verify && kind != Stage::Vertex) stage.sameOutputs = countingKeepsOutputs(parsed);
    costs_.emplace(kind, counted.costs);
  }

  void addVariants(StageProfile& stage, bool withChecks) {
    const Stage kind = stage.code.stage;
    const ParsedStage& parsed = parsed_.at(kind);
    const wgsl::CostModel& costs = costs_.at(kind);
    // An emptied vertex shader puts all its vertices at one point, so no fragment runs on what it makes up.
    StageRuns& runs = runs_[kind];
    if (kind == Stage::Vertex) runs.whole = addVariant(shaders_, kind);
    const wgsl::Decl& function = *parsed.entry->function;
    if (const auto emptied = cutStatement(parsed.module, *parsed.entry, function, *function.body, cutBindings_))
      runs.emptied = addVariant(withCut(timed_, shaders_, kind, *emptied), kind);
    const shader::LineIndex lines(parsed.module.source());
    for (const wgsl::Region& region : costs.topRegions(withChecks ? options_.checks : 0)) {
      RegionCheck check{lines.lineOf(region.stmt->start), lines.lineOf(region.stmt->range.end - 1),
                        stage.costs.percentOf(region.cost), costs.costByLine(region)};
      progress_.update(fmt::format("without line {}", check.firstLine));
      check.unmeasured = failureOf([&] { runs.cuts.emplace_back(cutVariant(stage, parsed, region, runs)); });
      stage.checks.push_back(std::move(check));
      runs.cuts.resize(stage.checks.size());
    }
  }

  /// Counts the shader without a region, to see that nothing else changed, and then adds it to those to be timed.
  size_t cutVariant(const StageProfile& stage, const ParsedStage& parsed, const wgsl::Region& region, StageRuns& runs) {
    const Stage kind = stage.code.stage;
    const auto bare = cutStatement(parsed.module, *parsed.entry, *region.function, *region.stmt, cutBindings_);
    if (!bare) throw inputError("it cannot be taken out");
    const wgsl::GuardedCut cut = guardCut(parsed.module, *region.stmt, *bare, limitsOf(kind));
    const Shaders whole = guardedFrom(kind);
    Rerun rerun = counter_.rerun();
    const Shaders shaders = withCut(rerun, whole, kind, cut);
    const ParsedStage without(shaders[kind]);
    const wgsl::CostModel left = counter_.count(std::move(rerun), shaders, without, features()).costs;
    if (const auto overrun = firstOverrun(left, cut.source, cut.marks))
      throw inputError("without it, {}", overrun->text());
    const double standIn = left.costWithin(cut.standIn);
    if (standIn > region.cost / 2 && !copiesTable(*region.function, *region.stmt))
      throw inputError("it costs little more than what would stand in for it");
    double rest = left.costs().cost.total() - standIn;
    for (const shader::Range guard : cut.guards) rest -= left.costWithin(guard);
    refuseSideEffects(stage.costs, rest + region.cost);
    const bool hasGuards =
        std::ranges::any_of(limits_, [&](const auto& each) { return each.first >= kind && !each.second.empty(); });
    if (!runs.guarded) runs.guarded = hasGuards ? addVariant(whole, kind) : runs.whole;
    return addVariant(withCut(timed_, whole, kind, cut), kind);
  }

  void time() {
    progress_.stage("Timing");
    InterleavedTimes times;
    const std::string reason =
        failureOf([&] { times = timeInterleaved(session_, timed_, variants_, options_.budgetSeconds, progress_); });
    addTimes(profile_, runs_, times, reason);
  }

  Session& session_;
  const Model& model_;
  const Event& event_;
  const Shaders& shaders_;
  const ShaderOptions& options_;
  Progress& progress_;
  EventCounter counter_;
  wgsl::CutBindings cutBindings_;
  std::map<Stage, ParsedStage> parsed_;
  std::map<Stage, wgsl::CostModel> costs_;
  std::map<Stage, wgsl::LoopLimits> limits_;
  Rerun timed_;
  /// The first is the event as it is.
  std::vector<TimedProgram> variants_;
  std::map<Stage, StageRuns> runs_;
  ShaderProfile profile_;
};

}  // namespace

ShaderProfile Backend::profileShaders(const frame::Model& any, const Event& event,
                                      const std::optional<Revision>& revision, const Calibration& calibration,
                                      const ShaderOptions& options, Progress& progress) {
  const Model& model = Model::of(any);
  const Shaders shaders = shadersOf(model, event, revision ? &revision->change : nullptr);
  return ShaderProfiler(session_, model, event, shaders, calibration, options, progress).run();
}

}  // namespace framescope::webgpu
