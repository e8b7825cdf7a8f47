#include "measure/shader/stage_loops.hpp"

#include <algorithm>

#include "base/units.hpp"

namespace framescope::measure {
namespace {

/// Those of a guarded stage's marks that any invocation came to, hidden fragments included.
std::vector<wgsl::LoopMark> marksPassed(EventCounter& counter, webgpu::Shaders shaders, shader::Stage stage,
                                        const wgsl::GuardedShader& guarded) {
  shaders[stage].source = guarded.source;
  const ParsedStage parsed(shaders[stage]);
  const wgsl::CostModel counts = counter.count(counter.rerun(), shaders, parsed, {false, false}).costs;
  std::vector<wgsl::LoopMark> marks = guarded.marks;
  std::erase_if(marks, [&](const wgsl::LoopMark& mark) { return counts.executionsAt(mark.offset) == 0; });
  return marks;
}

LoopOverrun overrunAt(std::string_view source, const wgsl::LoopMark& mark) {
  return {shader::LineIndex(source).lineOf(mark.offset), mark.rounds};
}

}  // namespace

std::string LoopOverrun::text() const {
  return fmt::format("the loop on line {} was stopped after {} rounds, far more than the unchanged frame needs", line,
                     countText(rounds));
}

wgsl::LoopLimits measureLoopLimits(EventCounter& counter, const webgpu::Shaders& shaders, shader::Stage stage) {
  const ParsedStage parsed(shaders[stage]);
  const wgsl::LoopLimits watched = limitsForOpenLoops(parsed.module, *parsed.entry, wgsl::kNoLoopLimit);
  if (watched.empty()) return {};
  wgsl::LoopLimits limits = limitsForOpenLoops(parsed.module, *parsed.entry, wgsl::limitAbove(0));
  for (const wgsl::LoopMark& mark :
       marksPassed(counter, shaders, stage, guardLoops(parsed.module, watched, {.marksRungs = true})))
    limits[mark.loop] = std::max(limits[mark.loop], wgsl::limitAbove(mark.rounds));
  return limits;
}

std::optional<LoopOverrun> findOverrun(EventCounter& counter, const webgpu::Shaders& shaders, shader::Stage stage,
                                       uint32_t limit) {
  const ParsedStage parsed(shaders[stage]);
  const wgsl::LoopLimits limits = limitsForOpenLoops(parsed.module, *parsed.entry, limit);
  if (limits.empty()) return std::nullopt;
  const wgsl::GuardedShader guarded = guardLoops(parsed.module, limits);
  const std::vector<wgsl::LoopMark> passed = marksPassed(counter, shaders, stage, guarded);
  return passed.empty() ? std::nullopt : std::optional(overrunAt(guarded.source, passed[0]));
}

std::optional<LoopOverrun> firstOverrun(const wgsl::CostModel& counts, std::string_view source,
                                        std::span<const wgsl::LoopMark> marks) {
  for (const wgsl::LoopMark& mark : marks) {
    if (counts.executionsAt(mark.offset) > 0) return overrunAt(source, mark);
  }
  return std::nullopt;
}

}  // namespace framescope::measure
