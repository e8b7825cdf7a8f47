#include "webgpu/replay/shader/stage_loops.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"

namespace framescope::webgpu {
namespace {

Shaders withSource(Shaders shaders, Stage stage, const std::string& source) {
  shaders[stage].source = source;
  return shaders;
}

/// The counts of a guarded stage, hidden fragments included.
struct GuardedRun {
  GuardedRun(EventCounter& counter, const Shaders& shaders, Stage stage)
      : parsed(shaders[stage]), counts(counter.count(counter.rerun(), shaders, parsed, {false, false}).costs) {}

  ParsedStage parsed;
  wgsl::CostModel counts;
};

/// Runs a stage with one limit on all its open loops.
std::optional<LoopOverrun> overrunAtLimit(EventCounter& counter, const Shaders& shaders, Stage stage, uint32_t limit) {
  const ParsedStage parsed(shaders[stage]);
  const wgsl::LoopLimits limits = limitsForOpenLoops(parsed.module, *parsed.entry, limit);
  if (limits.empty()) return std::nullopt;
  const wgsl::GuardedShader guarded = guardLoops(parsed.module, limits);
  const GuardedRun run(counter, withSource(shaders, stage, guarded.source), stage);
  return firstOverrun(run.counts, guarded.source, guarded.marks);
}

/// An edit may well loop longer than the original, within reason. Nothing, too, if the edit cannot be run with guards.
std::optional<LoopOverrun> overrunOfEdit(EventCounter& counter, const Shaders& original, const Shaders& edited,
                                         Stage stage) {
  constexpr uint32_t kLeastLimit = 4096;
  try {
    const std::optional<LoopOverrun> overrun = overrunAtLimit(counter, edited, stage, kLeastLimit);
    const wgsl::LoopLimits limits = overrun ? measureLoopLimits(counter, original, stage) : wgsl::LoopLimits{};
    const uint32_t limit = limits.empty() ? 0 : std::ranges::max(limits);
    return limit > kLeastLimit ? overrunAtLimit(counter, edited, stage, limit) : overrun;
  } catch (const ReplayTimeout&) {
    throw;
  } catch (const Error& error) {
    if (stopsMeasuring(error)) throw;
    // The browser's message is clearer for the user's own text, which runs next, under the clock.
    return std::nullopt;
  }
}

}  // namespace

wgsl::LoopLimits measureLoopLimits(EventCounter& counter, const Shaders& shaders, Stage stage) {
  const ParsedStage parsed(shaders[stage]);
  const wgsl::LoopLimits watched = limitsForOpenLoops(parsed.module, *parsed.entry, wgsl::kNoLoopLimit);
  if (watched.empty()) return {};
  wgsl::LoopLimits limits = limitsForOpenLoops(parsed.module, *parsed.entry, wgsl::limitAbove(0));
  const wgsl::GuardedShader guarded = guardLoops(parsed.module, watched, {.marksRungs = true});
  const GuardedRun run(counter, withSource(shaders, stage, guarded.source), stage);
  for (const wgsl::LoopMark& mark : guarded.marks) {
    if (run.counts.executionsAt(mark.offset) > 0)
      limits[mark.loop] = std::max(limits[mark.loop], wgsl::limitAbove(mark.rounds));
  }
  return limits;
}

void refuseRunaway(Session& session, const Model& model, const Event& event, const Change& change) {
  EventCounter counter(session, model, event, wgsl::typicalWeights(), {});
  const Shaders original = shadersOf(model, event), edited = shadersOf(model, event, &change);
  for (const StageCode& code : edited.stages) {
    if (code.stage < std::ranges::min(std::get<ShaderEdit>(change.parameters).stages)) continue;
    if (const auto overrun = overrunOfEdit(counter, original, edited, code.stage)) {
      throw overrun->inEdit(code.stage);
    }
  }
}

std::optional<LoopOverrun> firstOverrun(const wgsl::CostModel& counts, std::string_view source,
                                        std::span<const wgsl::LoopMark> marks) {
  for (const wgsl::LoopMark& mark : marks) {
    if (counts.executionsAt(mark.offset) > 0)
      return LoopOverrun{shader::LineIndex(source).lineOf(mark.offset), mark.rounds};
  }
  return std::nullopt;
}

}  // namespace framescope::webgpu
