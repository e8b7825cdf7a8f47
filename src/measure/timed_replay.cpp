#include "measure/timed_replay.hpp"

#include <algorithm>
#include <cstring>

#include "base/process.hpp"
#include "measure/ballast.hpp"
#include "webgpu/rewrite/empty_passes.hpp"

namespace framescope::measure {

using webgpu::Stamping;

namespace {

CallStream fitFor(const browser::AdapterInfo& adapter, CallStream stamped) {
  const bool metal = adapter.vendor == "apple" || (kSystem == System::MacOs && !adapter.software);
  return metal ? webgpu::withWorkInEmptyPasses(std::move(stamped)) : std::move(stamped);
}

}  // namespace

std::optional<Stamping> finestStamping(const browser::AdapterInfo& adapter) {
  if (!adapter.hasFeature("timestamp-query")) return std::nullopt;
  return adapter.hasFeature("chromium-experimental-timestamp-query-inside-passes") ? Stamping::InsidePasses
                                                                                   : Stamping::SplitPasses;
}

TimedReplay::TimedReplay(Session& session, CallStream stream, Stamping stamping, double work)
    : TimedReplay(session, webgpu::addTimestamps(std::move(stream), stamping), work) {}

TimedReplay::TimedReplay(Session& session, webgpu::StampedStream stamped, double work)
    : rounds_(std::move(stamped.spans)),
      timestamps_(stamped.timestamps),
      replay_(session.prepare(fitFor(session.adapter(), std::move(stamped.stream)), work)),
      session_(session) {
  std::ranges::unique_copy(rounds_, std::back_inserter(spans_), {}, &webgpu::Span::event);
}

TimeSample TimedReplay::run() {
  session_.ballast().makeUpForIdling();
  Bytes read;
  replay_.run([&](Bytes bytes) { read.insert(read.end(), bytes.begin(), bytes.end()); });
  if (timestamps_ == 0) return {};
  std::vector<uint64_t> ns(timestamps_);
  std::memcpy(ns.data(), &read.at(read.size() - ns.size() * sizeof(uint64_t)), ns.size() * sizeof(uint64_t));
  TimeSample sample = sampleOf(rounds_, std::move(ns));
  session_.totals().add(sample.totalMs.value_or(0));
  session_.ballast().noteWork(sample.totalMs.value_or(0));
  return sample;
}

}  // namespace framescope::measure
