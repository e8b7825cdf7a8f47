#include "measure/shader/shader_profile.hpp"

#include <cstring>

#include "base/units.hpp"
#include "measure/read_back.hpp"
#include "measure/shader/event_outputs.hpp"
#include "measure/shader/interleaved.hpp"
#include "rewrite/cut.hpp"
#include "wgsl/profile/cut.hpp"

namespace framescope::measure {
namespace {

using rewrite::Rerun;
using rewrite::Shaders;

/// A cut is a fair test only if the rest of the shader costs what it did, to within this share of the whole.
constexpr double kMostSideEffectPercent = 10;

/// A stage's module and entry point. Throws if the front end cannot read them.
struct ParsedStage {
  explicit ParsedStage(const rewrite::StageCode& code) : module(code.source) {
    if (!module.valid())
      throw inputError("framescope cannot read this shader:\n{}", module.errorText(stageName(code.stage)));
    entry = module.findEntryPoint(code.stage, code.entryPoint);
    if (!entry) throw inputError("the shader has no {} entry point '{}'", stageName(code.stage), code.entryPoint);
  }

  wgsl::Module module;
  const wgsl::EntryPoint* entry = nullptr;
};

wgsl::BoundSampling boundSampling(const frame::Model& model, const frame::Event& event) {
  wgsl::BoundSampling bound;
  for (const frame::Binding& binding : model.bindings(event)) {
    const Call& creation = model.creation(binding.object);
    wgsl::Sampling& sampling = bound[{binding.group, binding.binding}];
    if (creation.op == Op::createSampler) {
      const Value& sampler = creation.arg(0);
      sampling = {.nearest = sampler["magFilter"] != "linear" && sampler["minFilter"] != "linear",
                  .blendsMips = sampler["mipmapFilter"] == "linear"};
    } else if (creation.op == Op::createView) {
      const frame::View view = model.view(binding.object);
      sampling = {.blendsMips = view.mipLevels > 1, .srgb = view.format->srgb};
    }
  }
  return bound;
}

/// Where a stage's runs stand among the variants that are timed.
struct StageRuns {
  size_t whole = 0;
  std::optional<size_t> emptied;
  /// One for each check.
  std::vector<std::optional<size_t>> cuts;
};

class ShaderProfiler {
 public:
  ShaderProfiler(Session& session, const frame::Model& model, const frame::Event& event, const Shaders& shaders,
                 const Calibration& calibration, const ShaderOptions& options, Progress& progress)
      : session_(session),
        model_(model),
        event_(event),
        shaders_(shaders),
        options_(options),
        progress_(progress),
        free_(rewrite::freeBindings(model, event, 4)),
        timed_(model, event),
        profile_{.event = event.id, .adapter = session.adapter(), .calibration = calibration} {}

  ShaderProfile run() {
    // While this lives, the other replays share its resources.
    const Replay plain = session_.prepare(rewrite::cutAfter(model_, event_.id));
    variants_.push_back({timed_.program(shaders_)});
    for (const rewrite::StageCode& code : shaders_.stages) {
      if (options_.stage && code.stage != options_.stage) continue;
      progress_.stage(fmt::format("Counting the {} shader", stageName(code.stage)));
      StageProfile& stage = profile_.stages.emplace_back(StageProfile{.code = code});
      stage.skipped = failureOf([&] { profileStage(stage); });
    }
    if (options_.budgetSeconds > 0) time();
    return std::move(profile_);
  }

 private:
  /// The message if a step fails in a way that leaves the player good.
  template <typename Step>
  static std::string failureOf(const Step& step) {
    try {
      step();
      return "";
    } catch (const ReplayError& error) {
      return fmt::format("the browser refused the changed shader: {}", error.what());
    } catch (const Error& error) {
      if (error.status() != ExitStatus::BadInput) throw;
      return error.what();
    }
  }

  rewrite::CountingSupport support() const {
    const browser::AdapterInfo& adapter = session_.adapter();
    const auto limit = [&](const char* name, uint64_t least) {
      return adapter.limits.contains(name) ? adapter.limits.at(name) : least;
    };
    const uint64_t targets =
        std::min(limit("maxColorAttachments", 4), limit("maxColorAttachmentBytesPerSample", 32) / 16);
    return {options_.useSubgroups && adapter.hasFeature("subgroups"),
            options_.useFloatBlending && adapter.hasFeature("float32-blendable"), static_cast<uint32_t>(targets)};
  }

  std::vector<uint32_t> drawArguments() {
    const Call& draw = model_.call(event_);
    std::vector<uint32_t> arguments(draw.op == Op::draw || draw.op == Op::drawIndirect ? 4 : 5);
    if (draw.op == Op::draw || draw.op == Op::drawIndexed) {
      for (size_t i = 0; i < arguments.size(); ++i)
        arguments[i] = static_cast<int64_t>(draw.arg(i).number(i == 1 ? 1 : 0));
    } else if (draw.op == Op::drawIndirect || draw.op == Op::drawIndexedIndirect) {
      const Bytes read = readBuffer(session_, rewrite::cutBefore(model_, event_.id), draw.arg(0).object(),
                                    draw.arg(1).u64(), arguments.size() * 4);
      std::memcpy(arguments.data(), read.data(), std::min(read.size(), arguments.size() * 4));
    } else {
      throw inputError("the vertices of a multi-draw are not counted");
    }
    return arguments;
  }

  /// Counts a stage, and fills in what its counts cover.
  wgsl::CostModel count(Rerun rerun, const Shaders& shaders, const ParsedStage& parsed, StageProfile& stage) {
    rewrite::CountingRequest request{model_,        event_,    parsed.module,
                                     *parsed.entry, support(), std::span(free_).first(2)};
    if (parsed.entry->stage == wgsl::Stage::Vertex) request.drawArguments = drawArguments();
    rewrite::CountingStream counting = countShader(std::move(rerun), shaders, request);
    const rewrite::Counts counts = decodeCounts(counting, session_.prepare(std::move(counting.stream)).run().at(0));
    stage.coverage = counting.coverage;
    stage.obstacle = counting.obstacle;
    stage.rounded = counts.rounded;
    return {parsed.module,
            *parsed.entry,
            counting.shader,
            counts.slots,
            profile_.calibration.weights,
            boundSampling(model_, event_)};
  }

  /// Counts with atomics, since blended counts take the place of the colours.
  bool countingKeepsOutputs(const ParsedStage& parsed) {
    rewrite::CountingRequest request{model_,        event_,    parsed.module,
                                     *parsed.entry, support(), std::span(free_).first(2)};
    request.support.floatBlending = false;
    const EventOutputs outputs(model_, event_, shaders_);
    const std::vector<Bytes> counting =
        outputs.readAfter(session_, countShader(Rerun(model_, event_), shaders_, request).stream);
    return outputs.compare(outputs.read(session_, shaders_), counting).empty();
  }

  /// The event's shaders with one stage cut, and the buffers that the cut needs.
  Shaders withCut(Rerun& rerun, wgsl::Stage stage, const wgsl::CutShader& cut) const {
    Shaders shaders = shaders_;
    shaders[stage].source = cut.source;
    shaders.extraStage = stage;
    shaders.extras.push_back({free_[2], "uniform", rerun.makeBuffer(16, "uniform")});
    if (cut.usesStorage) shaders.extras.push_back({free_[3], "storage", rerun.makeBuffer(16, "storage")});
    return shaders;
  }

  size_t addVariant(const Shaders& shaders, wgsl::Stage stage) {
    variants_.push_back({timed_.program(shaders), stage == wgsl::Stage::Vertex});
    return variants_.size() - 1;
  }

  void profileStage(StageProfile& stage) {
    const wgsl::Stage kind = stage.code.stage;
    const ParsedStage parsed(stage.code);
    stage.code.entryPoint = parsed.entry->name;
    const wgsl::CostModel costs = count(Rerun(model_, event_), shaders_, parsed, stage);
    stage.costs = costs.costs();
    if (options_.verify && kind != wgsl::Stage::Vertex) stage.sameOutputs = countingKeepsOutputs(parsed);
    if (options_.budgetSeconds == 0) return;

    StageRuns& runs = runs_[kind];
    if (kind == wgsl::Stage::Vertex) runs.whole = addVariant(shaders_, kind);
    const wgsl::Decl& function = *parsed.entry->function;
    if (const auto emptied =
            cutStatement(parsed.module, *parsed.entry, function, *function.body, {free_[2], free_[3]})) {
      runs.emptied = addVariant(withCut(timed_, kind, *emptied), kind);
    }
    addChecks(stage, parsed, costs.topRegions(options_.checks), runs);
  }

  void addChecks(StageProfile& stage, const ParsedStage& parsed, const std::vector<wgsl::Region>& regions,
                 StageRuns& runs) {
    const wgsl::LineIndex lines(parsed.module.source());
    for (const wgsl::Region& region : regions) {
      RegionCheck check{lines.lineOf(region.stmt->start), lines.lineOf(region.stmt->range.end - 1),
                        stage.costs.percentOf(region.cost)};
      progress_.update(fmt::format("without line {}", check.firstLine));
      std::optional<size_t> variant;
      check.unmeasured = failureOf([&] { variant = cutVariant(stage, parsed, region); });
      stage.checks.push_back(std::move(check));
      runs.cuts.push_back(variant);
    }
  }

  /// Counts the shader without a region, to see that nothing else changed, and then adds it to those to be timed.
  size_t cutVariant(const StageProfile& stage, const ParsedStage& parsed, const wgsl::Region& region) {
    const wgsl::Stage kind = stage.code.stage;
    const auto cut = cutStatement(parsed.module, *parsed.entry, *region.function, *region.stmt, {free_[2], free_[3]});
    if (!cut) throw inputError("it cannot be taken out");
    Rerun rerun(model_, event_);
    Shaders shaders = withCut(rerun, kind, *cut);
    const ParsedStage without(shaders[kind]);
    StageProfile unused;
    const wgsl::CostModel left = count(std::move(rerun), shaders, without, unused);
    const double standIn = left.costWithin(cut->standIn);
    if (standIn > region.cost / 2) throw inputError("it costs little more than what would stand in for it");
    const double change = stage.costs.percentOf(left.costs().cost.total() - standIn + region.cost) - 100;
    if (std::abs(change) > kMostSideEffectPercent) {
      throw inputError("taking it out also changes the rest of the shader, by {:+.0f}% of the whole", change);
    }
    return addVariant(withCut(timed_, kind, *cut), kind);
  }

  void time() {
    progress_.stage("Timing");
    InterleavedTimes times;
    std::string reason = failureOf(
        [&] { times = timeInterleaved(session_, std::move(timed_), variants_, options_.budgetSeconds, progress_); });
    profile_.ms = times.estimate([](const auto& round) { return round[0]; });
    if (reason.empty() && !profile_.ms) reason = "the adapter gives no timestamps";
    if (profile_.ms && times.tooShort(profile_.ms->median)) {
      reason = "the event is too small to time";
      profile_.warnings.push_back(
          fmt::format("event {} is too small to time: it takes about {} ms. Its counts are still exact", event_.id,
                      msText(profile_.ms->median)));
    }
    for (StageProfile& stage : profile_.stages) {
      if (!stage.skipped.empty()) continue;
      stage.unmeasured = reason.empty() ? timeStage(stage, runs_[stage.code.stage], times) : reason;
      for (RegionCheck& check : stage.checks) {
        if (!check.measuredPercent && check.unmeasured.empty()) check.unmeasured = stage.unmeasured;
      }
    }
  }

  /// Gives the reason if the stage has no time of its own.
  static std::string timeStage(StageProfile& stage, const StageRuns& runs, const InterleavedTimes& times) {
    if (!runs.emptied) return "the shader cannot be emptied, to compare with";
    const auto saving = [&](size_t variant) {
      return times.estimate([&](const auto& round) { return round[runs.whole] - round[variant]; });
    };
    const std::optional<stats::Estimate> ms = saving(*runs.emptied);
    if (!ms || ms->low <= 0 || times.tooShort(ms->median))
      return "this stage is too small to time apart from the rest of the event";
    stage.ms = ms;
    for (size_t i = 0; i < stage.checks.size(); ++i) {
      const std::optional<size_t> cut = runs.cuts[i];
      if (!cut) continue;
      const std::optional<stats::Estimate> percent = times.estimate([&](const auto& round) {
        return 100 * (round[runs.whole] - round[*cut]) / (round[runs.whole] - round[*runs.emptied]);
      });
      if (percent && percent->high < 0) {
        stage.checks[i].unmeasured = "without it the shader compiles to slower code";
      } else {
        stage.checks[i].measuredPercent = percent;
      }
    }
    return "";
  }

  Session& session_;
  const frame::Model& model_;
  const frame::Event& event_;
  const Shaders& shaders_;
  const ShaderOptions& options_;
  Progress& progress_;
  /// Two bindings for counting, and two for a cut.
  std::vector<uint32_t> free_;
  Rerun timed_;
  /// The first is the event as it is.
  std::vector<TimedProgram> variants_;
  std::map<wgsl::Stage, StageRuns> runs_;
  ShaderProfile profile_;
};

}  // namespace

ShaderProfile profileShaders(Session& session, const frame::Model& model, const frame::Event& event,
                             const rewrite::Shaders& shaders, const Calibration& calibration,
                             const ShaderOptions& options, Progress& progress) {
  return ShaderProfiler(session, model, event, shaders, calibration, options, progress).run();
}

}  // namespace framescope::measure
