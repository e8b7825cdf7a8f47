#include "measure/timed_replay.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace framescope::measure {

using rewrite::Stamping;

std::optional<Stamping> finestStamping(const browser::AdapterInfo& adapter) {
  if (!adapter.hasFeature("timestamp-query")) return std::nullopt;
  return adapter.hasFeature("chromium-experimental-timestamp-query-inside-passes") ? Stamping::InsidePasses
                                                                                   : Stamping::SplitPasses;
}

TimedReplay::TimedReplay(Session& session, CallStream stream, Stamping stamping)
    : TimedReplay(session, rewrite::addTimestamps(std::move(stream), stamping)) {}

TimedReplay::TimedReplay(Session& session, rewrite::StampedStream stamped)
    : rounds_(std::move(stamped.spans)),
      timestamps_(stamped.timestamps),
      replay_(session.prepare(std::move(stamped.stream))),
      totals_(session.totals()) {
  std::ranges::unique_copy(rounds_, std::back_inserter(spans_), {}, &rewrite::Span::event);
}

TimeSample TimedReplay::run() {
  Bytes read;
  replay_.run([&](Bytes bytes) { read.insert(read.end(), bytes.begin(), bytes.end()); });
  TimeSample sample{.intervals = decltype(sample.intervals)(spans_.size())};
  if (timestamps_ == 0) return sample;
  std::vector<uint64_t> ns(timestamps_);
  std::memcpy(ns.data(), &read.at(read.size() - ns.size() * sizeof(uint64_t)), ns.size() * sizeof(uint64_t));

  const auto valid = [&](const rewrite::Span& span) { return ns[span.begin] != 0 && ns[span.end] >= ns[span.begin]; };
  uint64_t first = std::numeric_limits<uint64_t>::max(), last = 0;
  for (const rewrite::Span& span : rounds_) {
    if (!valid(span)) continue;
    first = std::min(first, ns[span.begin]);
    last = std::max(last, ns[span.end]);
  }
  const auto ms = [](uint64_t from, uint64_t to) { return static_cast<double>(to - from) / 1e6; };
  auto round = rounds_.begin();
  for (size_t index = 0; index < spans_.size(); ++index) {
    auto& interval = sample.intervals[index] = {ms(first, ns[round->begin]), 0};
    for (; round != rounds_.end() && round->event == spans_[index].event; ++round) {
      if (!valid(*round)) interval.reset();
      if (interval) interval->ms += ms(ns[round->begin], ns[round->end]);
    }
  }
  if (last > 0) sample.totalMs = ms(first, last);
  totals_.add(sample.totalMs.value_or(0));
  std::erase(ns, 0);
  sample.timestampsNs = std::move(ns);
  return sample;
}

}  // namespace framescope::measure
