#include "report/trace.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/json.hpp"
#include "report/timeline.hpp"

namespace framescope::report {
namespace {

/// Lanes are the threads of one process, counted from 1.
Json traceName(const char* what, size_t lane, const std::string& name) {
  return {{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", lane + 1}, {"args", {{"name", name}}}};
}

/// Some versions of Perfetto multiply by 1000 and truncate; a nanosecond lost that way makes nested slices cross.
double traceMicroseconds(int64_t ns) {
  const auto exact = static_cast<double>(ns);
  const double microseconds = exact / 1000;
  return microseconds * 1000 < exact ? std::nextafter(microseconds, exact) : microseconds;
}

Json traceSlice(const Json& event, const Span& span) {
  Json args = Json::object();
  for (const char* key : {"id", "frame", "call", "detail", "pipeline", "ms", "repeated"}) {
    if (event.contains(key)) args[key] = event[key];
  }
  if (span.shortened) args["shortenedToFit"] = true;
  const std::string kind = event.value("kind", "event");
  return {{"ph", "X"},
          {"name", event.value("name", kind)},
          {"cat", kind},
          {"pid", 1},
          {"tid", span.lane + 1},
          {"ts", traceMicroseconds(span.startNs)},
          {"dur", traceMicroseconds(span.endNs - span.startNs)},
          {"args", std::move(args)}};
}

std::string tracedAdapter(const Json& timing) {
  const Json adapter = timing.value("adapter", Json::object());
  return adapter.value("name", "GPU") + (adapter.value("software", false) ? " (software adapter)" : "");
}

}  // namespace

std::string renderTrace(const Json& timing) {
  const Json& events = timing.at("events");
  Json slices = Json::array({traceName("process_name", 0, tracedAdapter(timing))});
  size_t lanes = 0;
  for (const Span& span : layOutTimeline(events)) {
    for (; lanes <= span.lane; ++lanes) {
      slices.push_back(traceName("thread_name", lanes, lanes == 0 ? "GPU" : fmt::format("GPU, overlap {}", lanes)));
    }
    slices.push_back(traceSlice(events[span.event], span));
  }
  Json trace = {{"displayTimeUnit", "ns"}, {"otherData", Json::object()}};
  for (const char* key : {"adapter", "basis", "method", "repeats", "frame", "notes"}) {
    if (timing.contains(key)) trace["otherData"][key] = timing[key];
  }
  trace["traceEvents"] = std::move(slices);
  return toText(trace) + '\n';
}

}  // namespace framescope::report
