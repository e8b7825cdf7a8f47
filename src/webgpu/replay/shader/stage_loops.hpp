#pragma once

#include <optional>
#include <string>

#include "frame/replay/shader_times.hpp"
#include "shader/wgsl/profile/loop_guard.hpp"
#include "webgpu/replay/shader/event_counter.hpp"

// How long the loops of one draw or dispatch run, found by counting a guarded form of its shader.
namespace framescope::webgpu {

/// Limits with room to spare above what a stage's open loops need. Empty, with no replay, if it has none.
wgsl::LoopLimits measureLoopLimits(EventCounter& counter, const Shaders& shaders, Stage stage);

/// Runs a change to the event's shaders with guards, and throws Error(BadInput) if a loop of it does not end.
void refuseRunaway(Session& session, const Model& model, const Event& event, const Change& change);

/// From the counts of a guarded shader whose only marks are its limits.
std::optional<LoopOverrun> firstOverrun(const wgsl::CostModel& counts, std::string_view source,
                                        std::span<const wgsl::LoopMark> marks);

}  // namespace framescope::webgpu
