#include "report/timeline.hpp"

#include <gtest/gtest.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck/gtest.h>
#endif

#include "support/timed_events.hpp"

namespace framescope::report {
namespace {

#ifdef FRAMESCOPE_PROPERTY_TESTS
/// A random tree with times that bear no relation to it.
Json arbitraryEvents() {
  Json events = Json::array();
  std::vector<int> open;
  const int count = *rc::gen::inRange(0, 40);
  for (int id = 0; id < count; ++id) {
    open.resize(*rc::gen::inRange<size_t>(0, open.size() + 1));
    Json event = {{"id", id}, {"startMs", *rc::gen::inRange(0, 1000) / 7.0}};
    if (*rc::gen::inRange(0, 5) != 4) event["ms"]["median"] = *rc::gen::inRange(0, 1000) / 13.0;
    if (!open.empty()) event["parent"] = open.back();
    open.push_back(id);
    events.push_back(event);
  }
  return events;
}

RC_GTEST_PROP(Timeline, SpansOfALaneNestOrAreApart, ()) {
  const std::vector<Span> spans = layOutTimeline(test::timedEvents(arbitraryEvents()));
  for (const Span& span : spans) {
    RC_ASSERT(0 <= span.startNs && span.startNs <= span.endNs);
    for (const Span& other : spans) {
      if (&other == &span || other.lane != span.lane || other.depth < span.depth) continue;
      const bool apart = other.startNs >= span.endNs || other.endNs <= span.startNs;
      const bool inside = other.depth > span.depth && other.startNs >= span.startNs && other.endNs <= span.endNs;
      RC_ASSERT(apart || inside);
    }
  }
}
#endif

}  // namespace
}  // namespace framescope::report
