#pragma once

#include "advise/budget.hpp"
#include "frame/counts.hpp"
#include "frame/open_capture.hpp"
#include "measure/timing.hpp"
#include "stats/signed_rank.hpp"
#include "timeline/page.hpp"

namespace framescope::advise {

/// What a budget is held against. Each may be null; a limit that needs one that is throws Error(BadInput).
struct Gathered {
  const frame::OpenCapture* capture = nullptr;
  const measure::Timing* timing = nullptr;
  const frame::Workload* workload = nullptr;
  const timeline::Page* page = nullptr;
  /// Whether the page is what is checked, and not a capture that holds what was seen of it.
  bool ranPage = false;

  /// Whether the limit's figure comes from the running page. Those of a WebGL page do wherever they can, so that its
  /// budget means the same with and without a limit that needs a capture.
  bool takesFromPage(const Limit& limit) const;
  /// Whether the limit can be judged.
  bool knows(const Limit& limit) const;
};

struct Verdict {
  Limit limit;
  /// Only a replay's time has a true interval.
  stats::Interval actual;

  bool passed() const { return actual.value <= limit.most; }
};

/// Throws if what is limited could not be measured.
Verdict checkLimit(const Limit& limit, const Gathered& gathered);
std::vector<Verdict> checkBudget(const Budget& budget, const Gathered& gathered);

/// One that this run passes, with room for small changes and for a busy machine.
Budget firstBudget(const Gathered& gathered, bool softwareAdapter);

}  // namespace framescope::advise
