#pragma once

#include <optional>
#include <string>

#include "measure/shader/event_counter.hpp"
#include "shader/wgsl/profile/loop_guard.hpp"

// How long the loops of one draw or dispatch run, found by counting a guarded form of its shader.
namespace framescope::measure {

/// A loop that reached its limit.
struct LoopOverrun {
  uint32_t line = 0;
  uint32_t rounds = 0;

  std::string text() const;
};

/// Limits with room to spare above what a stage's open loops need. Empty, with no replay, if it has none.
wgsl::LoopLimits measureLoopLimits(EventCounter& counter, const webgpu::Shaders& shaders, shader::Stage stage);

/// Runs a stage with one limit on all its open loops.
std::optional<LoopOverrun> findOverrun(EventCounter& counter, const webgpu::Shaders& shaders, shader::Stage stage,
                                       uint32_t limit);

/// From the counts of a guarded shader whose only marks are its limits.
std::optional<LoopOverrun> firstOverrun(const wgsl::CostModel& counts, std::string_view source,
                                        std::span<const wgsl::LoopMark> marks);

}  // namespace framescope::measure
