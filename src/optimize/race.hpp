#pragma once

#include "frame/whole_frame.hpp"
#include "measure/paired_replay.hpp"

namespace framescope::optimize {

/// Times changed frames against each other, in pairs.
class Races {
 public:
  Races(frame::Backend& backend, const frame::Model& model, uint32_t seed)
      : backend_(backend), model_(model), random_(seed) {}

  /// With `passes`, it stops after the last of those.
  std::unique_ptr<measure::Contender> enter(frame::WholeFrame& frame, const std::set<EventId>& passes = {}) const;
  /// For choosing: the whole frame's ratio, from the `passes` that differ if they are known. It stops as soon as the
  /// answer seems clear, so its interval is too narrow to report.
  stats::Ratio screen(measure::Contender& baseline, measure::Contender& variant, const std::set<EventId>& passes,
                      const Deadline& deadline);
  /// For reporting: each variant's ratio, from pairs whose number hangs only on the width of the intervals.
  std::vector<stats::Pairs> measureAfresh(measure::Contender& baseline, std::span<measure::Contender* const> variants,
                                          const Deadline& deadline);

 private:
  frame::Backend& backend_;
  const frame::Model& model_;
  std::mt19937 random_;
};

}  // namespace framescope::optimize
