#include "report/trace.hpp"

#include <gmock/gmock.h>

#include "support/timed_events.hpp"

namespace framescope::report {
namespace {

using testing::ElementsAre;

/// The slices of the trace of these events, each as "name thread start+length", in whole microseconds.
std::vector<std::string> slicesOf(const char* events) {
  const Json trace = Json::parse(renderTrace({.events = test::timedEvents(Json::parse(events))}));
  std::vector<std::string> slices;
  for (const Json& slice : trace["traceEvents"]) {
    if (slice["ph"] != "X") continue;
    const auto number = [&](const char* key) { return std::to_string(slice[key].get<int>()); };
    slices.push_back(slice["name"].get<std::string>() + " " + number("tid") + " " + number("ts") + "+" + number("dur"));
  }
  return slices;
}

TEST(Trace, MovesChildrenIntoTheirPass) {
  EXPECT_THAT(slicesOf(R"([{"id": 1, "name": "pass", "startMs": 1, "ms": {"median": 4}},
                           {"id": 2, "parent": 1, "name": "early", "startMs": 0.5, "ms": {"median": 1}},
                           {"id": 3, "parent": 1, "name": "fits", "startMs": 2.5, "ms": {"median": 1}},
                           {"id": 4, "parent": 1, "name": "late", "startMs": 9, "ms": {"median": 1}}])"),
              ElementsAre("pass 1 1000+4000", "early 1 1000+1000", "fits 1 2500+1000", "late 1 4000+1000"));
}

TEST(Trace, ShortensChildrenThatOutlastTheirPassInProportion) {
  EXPECT_THAT(slicesOf(R"([{"id": 1, "name": "pass", "startMs": 0, "ms": {"median": 2}},
                           {"id": 2, "parent": 1, "name": "a", "startMs": 0, "ms": {"median": 3}},
                           {"id": 3, "parent": 1, "name": "b", "startMs": 3, "ms": {"median": 1}}])"),
              ElementsAre("pass 1 0+2000", "a 1 0+1500", "b 1 1500+500"));
}

TEST(Trace, GivesOverlappingPassesTracksAndFramesTurns) {
  EXPECT_THAT(slicesOf(R"([{"id": 1, "name": "a", "startMs": 0, "ms": {"median": 2}},
                           {"id": 2, "name": "b", "startMs": 1, "ms": {"median": 2}},
                           {"id": 3, "parent": 2, "name": "group", "unmeasured": "no timestamps"},
                           {"id": 4, "parent": 3, "name": "draw", "startMs": 1, "ms": {"median": 1}},
                           {"id": 5, "frame": 1, "name": "next", "startMs": 0, "ms": {"median": 1}}])"),
              ElementsAre("a 1 0+2000", "b 2 1000+2000", "draw 2 1000+1000", "next 1 3000+1000"));
}

TEST(Trace, LosesNoNanosecondToAReaderThatTruncates) {
  for (int ns = 1000; ns < 1100; ++ns) {
    const Json event = {{"id", 1}, {"startMs", ns / 1e6}, {"ms", {{"median", ns / 1e6}}}};
    const Json slice =
        Json::parse(renderTrace({.events = test::timedEvents(Json::array({event}))}))["traceEvents"].back();
    EXPECT_EQ(static_cast<int>(slice["ts"].get<double>() * 1000), ns);
    EXPECT_EQ(static_cast<int>(slice["dur"].get<double>() * 1000), ns);
  }
}

TEST(Trace, NamesASoftwareAdapter) {
  const results::Timing timing{.howTimed = {{.adapter = {"SwiftShader", true}}}};
  EXPECT_THAT(renderTrace(timing), testing::HasSubstr("SwiftShader (software adapter)"));
}

}  // namespace
}  // namespace framescope::report
