#include "report/trace.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/json.hpp"
#include "report/timeline.hpp"

namespace framescope::report {
namespace {

/// Lanes are the threads of one process, counted from 1.
Json traceName(const char* what, size_t lane, const std::string& name, int process = 1) {
  return {{"ph", "M"}, {"name", what}, {"pid", process}, {"tid", lane + 1}, {"args", {{"name", name}}}};
}

/// Some versions of Perfetto multiply by 1000 and truncate; a nanosecond lost that way makes nested slices cross.
double traceMicroseconds(int64_t ns) {
  const auto exact = static_cast<double>(ns);
  const double microseconds = exact / 1000;
  return microseconds * 1000 < exact ? std::nextafter(microseconds, exact) : microseconds;
}

Json traceSlice(const results::TimedEvent& timed, const Span& span) {
  const results::GpuEvent& event = timed.gpuEvent;
  Json slice{{"ph", "X"},
             {"name", event.name},
             {"cat", event.kind},
             {"pid", 1},
             {"tid", span.lane + 1},
             {"ts", traceMicroseconds(span.startNs)},
             {"dur", traceMicroseconds(span.endNs - span.startNs)}};
  write(slice["args"], results::TraceArguments{event.id, event.frame, event.call, event.detail, event.pipeline,
                                               timed.ms, timed.repeated, span.shortened});
  return slice;
}

void addPage(Json& slices, const results::PageTimeline& page) {
  constexpr int kProcess = 2;
  slices.push_back(traceName("process_name", 0, "The running page", kProcess));
  for (size_t lane = 0; lane < page.lanes.size(); ++lane) {
    slices.push_back(traceName("thread_name", lane, page.lanes[lane].name, kProcess));
    for (const auto& [startMs, ms, depth, index] : page.lanes[lane].slices) {
      const results::TimelineName& name = page.names[index];
      Json slice{{"ph", "X"},
                 {"name", name.name},
                 {"cat", name.kind},
                 {"pid", kProcess},
                 {"tid", lane + 1},
                 {"ts", std::llround(1000 * startMs)},
                 {"dur", std::llround(1000 * ms)}};
      if (name.source) write(slice["args"], *name.source);
      slices.push_back(std::move(slice));
    }
  }
}

}  // namespace

std::string renderTrace(const results::PageTimeline& page) {
  Json slices = Json::array();
  addPage(slices, page);
  return toText({{"traceEvents", std::move(slices)}}) + '\n';
}

std::string renderTrace(const results::Timing& timing, const std::optional<results::PageTimeline>& page) {
  const results::HowTimed how = timing.howTimed.value_or(results::HowTimed{});
  Json slices = Json::array(
      {traceName("process_name", 0, how.adapter.name + (how.adapter.software ? " (software adapter)" : ""))});
  size_t lanes = 0;
  for (const Span& span : layOutTimeline(timing.events)) {
    for (; lanes <= span.lane; ++lanes) {
      slices.push_back(traceName("thread_name", lanes, lanes == 0 ? "GPU" : fmt::format("GPU, overlap {}", lanes)));
    }
    slices.push_back(traceSlice(timing.events[span.event], span));
  }
  if (page) addPage(slices, *page);
  Json trace{{"displayTimeUnit", "ns"}};
  write(trace["otherData"], how);
  write(trace["otherData"]["frame"], timing.frame);
  trace["traceEvents"] = std::move(slices);
  return toText(trace) + '\n';
}

}  // namespace framescope::report
