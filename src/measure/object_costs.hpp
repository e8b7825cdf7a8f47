#pragma once

#include "measure/timing.hpp"
#include "timeline/page.hpp"

// What an engine's objects and materials cost in one frame, across its passes. The costliest is first.
namespace framescope::measure {

struct SubjectCost {
  /// Those of its costliest part.
  const capture::Subject* subject = nullptr;
  const capture::StackFrame* place = nullptr;
  EventId event = 0;
  double draws = 0;
  double ms = 0;
  std::map<std::string, double> msByRole;
};

enum class SummedBy { Object, Material };

std::vector<SubjectCost> subjectCosts(const frame::Model& model, const Timing& timing, SummedBy by);
/// By the timers of a running WebGL page. Empty where there are none.
std::vector<SubjectCost> subjectCosts(const timeline::Page& page, SummedBy by);

}  // namespace framescope::measure
