#include "shader/glsl/profile/cut.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/replay/draw_outputs.hpp"
#include "webgl/replay/stage_counter.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

class DrawProfiler {
 public:
  DrawProfiler(Session& session, const Model& model, const Event& event, const std::vector<StageCode>& stages,
               const Calibration& calibration, const ShaderOptions& options, Progress& progress)
      : session_(session),
        options_(options),
        progress_(progress),
        scene_(leadingTo(model.scene(), event.id)),
        counter_(session, model.shaders(), scene_),
        outputs_(model, event),
        sources_{stages.at(0).source, stages.at(1).source},
        profile_{.event = event.id, .adapter = session.adapter(), .calibration = calibration} {
    for (const StageCode& code : stages) {
      if (!options.stage || code.stage == options.stage) profile_.stages.push_back({.code = code});
    }
  }

  ShaderProfile run() {
    const Replay plain = session_.holdOriginal(scene_);
    addVariant(sources_, Stage::Fragment);
    double cost = 0;
    for (StageProfile& stage : profile_.stages) {
      progress_.stage(fmt::format("Counting the {} shader", stageName(stage.code.stage)));
      stage.skipped = failureOf([&] { count(stage); });
      cost += stage.costs.cost.total();
    }
    if (options_.budgetSeconds == 0) return std::move(profile_);
    for (StageProfile& stage : profile_.stages) {
      if (stage.skipped.empty()) addVariants(stage, stage.costs.cost.total() >= options_.leastShareChecked * cost);
    }
    progress_.stage("Timing");
    InterleavedTimes times;
    const std::string reason = failureOf([&] {
      times = timeInTurns(session_, std::move(variants_), profile_.event, options_.budgetSeconds, progress_);
    });
    addTimes(profile_, runs_, times, reason);
    return std::move(profile_);
  }

 private:
  void count(StageProfile& stage) {
    CountedStage counted = counter_.count(sources_, stage.code.stage, profile_.calibration.weights);
    stage.costs = counted.costs.costs();
    stage.coverage = counted.coverage;
    stage.obstacle = counted.obstacle;
    stage.rounded = counted.rounded;
    for (const auto& [line, directive] : counter_.parsed(sources_, stage.code.stage).lineDirectives())
      stage.renumbered[line] = directive.line;
    costs_.emplace(stage.code.stage, std::move(counted.costs));
    if (options_.verify && stage.code.stage == Stage::Fragment) stage.sameOutputs = countingKeepsOutputs();
  }

  bool countingKeepsOutputs() {
    const Sources counting =
        sources_.with(Stage::Fragment, countingWithOwnOutputs(counter_.parsed(sources_, Stage::Fragment)));
    const auto outputsOf = [&](const Sources& sources) {
      return outputs_.read(session_, withShaders(scene_, {{profile_.event, sources}}));
    };
    return outputsOf(sources_) == outputsOf(counting);
  }

  /// A change to the vertex shader is timed with almost no fragments.
  size_t addVariant(const Sources& sources, Stage stage) {
    variants_.push_back(rewritten(withShaders(scene_, {{profile_.event, sources}}), [&](Writer& out, const Call& call) {
      if (call.event != profile_.event || stage != Stage::Vertex) return out.add(call);
      out.aside([&] {
        out.gl(Op::glEnable, {GL_SCISSOR_TEST});
        out.gl(Op::glScissor, {0, 0, 1, 1});
        out.add(call);
      });
    }));
    return variants_.size() - 1;
  }

  /// With guards in the open loops of all that a change to one stage can reach.
  Sources guardedFrom(Stage changed, Sources sources) {
    for (const Stage stage : kStages) {
      if (stage < changed || !costs_.contains(stage) || !hasLoops(counter_.parsed(sources, stage), glsl::Loops::Open))
        continue;
      sources[stage] = guardLoops(counter_.parsed(sources, stage), glsl::Loops::Open, limitOf(stage));
    }
    return sources;
  }

  uint32_t limitOf(Stage stage) {
    if (!limits_.contains(stage))
      limits_[stage] =
          limitAbove(counter_.watchLoops(sources_, stage, glsl::Loops::Open, glsl::kHighestLoopLimit).most, 4);
    return limits_[stage];
  }

  void addVariants(StageProfile& stage, bool withChecks) {
    const Stage kind = stage.code.stage;
    const glsl::Module& module = counter_.parsed(sources_, kind);
    StageRuns& runs = runs_[kind];
    if (kind == Stage::Vertex) runs.whole = addVariant(sources_, kind);
    runs.emptied = addVariant(sources_.with(kind, emptiedShader(module)), kind);
    for (const glsl::Region& region : costs_.at(kind).topRegions(withChecks ? options_.checks : 0)) {
      RegionCheck check{module.lineOf(region.stmt->range.begin), module.lineOf(region.stmt->range.end - 1),
                        stage.costs.percentOf(region.cost), costs_.at(kind).costByLine(region)};
      check.lastLine = std::max(check.firstLine, check.lastLine);
      progress_.update(fmt::format("without line {}", check.firstLine));
      check.unmeasured = failureOf([&] { runs.cuts.emplace_back(cutVariant(stage, module, region, runs)); });
      stage.checks.push_back(std::move(check));
      runs.cuts.resize(stage.checks.size());
    }
  }

  /// Counts the shader without a region, to see that nothing else changed, and then adds it to those to be timed.
  size_t cutVariant(const StageProfile& stage, const glsl::Module& module, const glsl::Region& region,
                    StageRuns& runs) {
    const Stage kind = stage.code.stage;
    const std::optional<glsl::CutShader> cut = cutStatement(module, *region.stmt);
    if (!cut) throw inputError("it cannot be taken out");
    const Sources without = sources_.with(kind, cut->source);
    if (counter_.watchLoops(without, kind, glsl::Loops::Open, limitOf(kind)).line > 0)
      throw inputError("without it, a loop runs far longer than in the unchanged frame");
    const glsl::CostModel left = counter_.count(without, kind, profile_.calibration.weights).costs;
    const double standIn = left.costOfThoseUsing(cut->mark);
    if (standIn > region.cost / 2) throw inputError("it costs little more than what would stand in for it");
    refuseSideEffects(stage.costs, left.costs().cost.total() - standIn + region.cost);
    const Sources whole = guardedFrom(kind, sources_);
    if (!runs.guarded) runs.guarded = whole == sources_ ? runs.whole : addVariant(whole, kind);
    return addVariant(guardedFrom(kind, without), kind);
  }

  Session& session_;
  const ShaderOptions& options_;
  Progress& progress_;
  Scene scene_;
  StageCounter counter_;
  DrawOutputs outputs_;
  Sources sources_;
  std::map<Stage, glsl::CostModel> costs_;
  std::map<Stage, uint32_t> limits_;
  /// The first is the draw as it is.
  std::vector<Scene> variants_;
  std::map<Stage, StageRuns> runs_;
  ShaderProfile profile_;
};

}  // namespace

ShaderProfile Backend::profileShaders(const frame::Model& any, const Event& event,
                                      const std::optional<Revision>& revision, const Calibration& calibration,
                                      const ShaderOptions& options, Progress& progress) {
  std::vector<StageCode> stages = any.stagesOf(event);
  if (revision) stages = std::get<ShaderEdit>(revision->change.parameters).appliedTo(std::move(stages));
  return DrawProfiler(session_, Model::of(any), event, stages, calibration, options, progress).run();
}

}  // namespace framescope::webgl
