#include "frame/time_sample.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace framescope::frame {
namespace {

struct SubmitTimes {
  uint64_t first = std::numeric_limits<uint64_t>::max();
  uint64_t last = 0;
  /// The moment at which the sample's clock read zero, had it never stood still.
  uint64_t origin = 0;
};

double msBetween(uint64_t from, uint64_t to) { return static_cast<double>(to - from) / 1e6; }

}  // namespace

TimeSample sampleOf(std::span<const Span> spans, std::vector<uint64_t> ns) {
  const auto valid = [&](const Span& span) { return ns[span.begin] != 0 && ns[span.end] >= ns[span.begin]; };
  std::map<uint32_t, SubmitTimes> submits;
  uint64_t first = std::numeric_limits<uint64_t>::max();
  for (const Span& span : spans) {
    if (!valid(span)) continue;
    SubmitTimes& submit = submits[span.submit];
    submit.first = std::min(submit.first, ns[span.begin]);
    submit.last = std::max(submit.last, ns[span.end]);
    first = std::min(first, submit.first);
  }
  // Submits that overlap need not start in their order.
  std::multimap<uint64_t, SubmitTimes*> byStart;
  for (auto& [index, submit] : submits) byStart.emplace(submit.first, &submit);
  uint64_t origin = first, last = first;
  for (const auto& [start, submit] : byStart) {
    submit->origin = origin += std::max(start, last) - last;
    last = std::max(last, submit->last);
  }

  TimeSample sample{.betweenSubmitsMs = msBetween(first, origin)};
  if (!submits.empty()) sample.totalMs = msBetween(origin, last);
  for (size_t index = 0; index < spans.size(); ++index) {
    const Span& span = spans[index];
    if (index == 0 || span.event != spans[index - 1].event)
      sample.intervals.emplace_back(TimeSample::Interval{msBetween(submits[span.submit].origin, ns[span.begin]), 0});
    std::optional<TimeSample::Interval>& interval = sample.intervals.back();
    if (!valid(span)) interval.reset();
    if (interval) interval->ms += msBetween(ns[span.begin], ns[span.end]);
  }
  std::erase(ns, 0);
  sample.timestampsNs = std::move(ns);
  return sample;
}

}  // namespace framescope::frame
