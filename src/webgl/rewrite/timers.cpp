#include "webgl/rewrite/timers.hpp"

#include <cmath>
#include <cstring>

#include "base/error.hpp"

namespace framescope::webgl {

TimedScene addTimers(const Scene& scene, Stamping stamping, EventId only) {
  if (stamping == Stamping::SplitPasses) throw inputError("WebGL has no passes to split. Leave out --timestamps split");
  const bool ofPasses = stamping != Stamping::InsidePasses, ofDraws = stamping != Stamping::Passes;
  TimedScene timed{{scene.start}};
  Calls& calls = timed.scene.frame;
  const auto begin = [&](const Call& call) {
    calls.push_back({Op::glBeginTimer, call.self});
    ++timed.timers;
  };
  std::optional<size_t> pass;
  for (const Call& call : scene.frame) {
    const bool isOwn =
        call.event && (isDraw(call.op) ? ofDraws && (!only || call.event == only) : isCopy(call.op) && ofPasses);
    const bool isAlone = isOwn || (isClear(call.op) && pass && ofDraws);
    if (isOwn || (call.op == Op::glBeginPass && ofPasses))
      timed.spans.push_back({call.event, timed.timers, timed.timers + 1});
    if (call.op == Op::glBeginPass && ofPasses) pass = timed.spans.size() - 1;
    if (isAlone || (call.op == Op::glBeginPass && !ofDraws)) begin(call);
    calls.push_back(call);
    if (isAlone || (call.op == Op::glEndPass && !ofDraws)) calls.push_back({Op::glEndTimer, call.self});
    if (call.op == Op::glEndPass && pass) timed.spans[*std::exchange(pass, std::nullopt)].end = timed.timers;
  }
  if (timed.timers > 0) calls.push_back({Op::glReadTimers, scene.start.contexts.begin()->first});
  return timed;
}

std::optional<TimeSample> sampleFrom(const std::vector<Span>& spans, const Bytes& read) {
  std::vector<double> numbers(read.size() / sizeof(double));
  std::memcpy(numbers.data(), read.data(), numbers.size() * sizeof(double));
  if (numbers.empty() || numbers.back() != 0) return std::nullopt;
  numbers.pop_back();
  // To sampleOf, zero is a timestamp that is missing.
  std::vector<uint64_t> ns{uint64_t{1} << 32};
  for (const double elapsed : numbers) {
    // Some drivers give a negative time, wrapped round, where they should have said disjoint.
    constexpr double kLongestNs = 3600e9;
    if (std::isnan(elapsed) || elapsed < 0 || elapsed > kLongestNs) return std::nullopt;
    ns.push_back(ns.back() + static_cast<uint64_t>(elapsed));
  }
  if (std::ranges::any_of(spans, [&](const Span& span) { return span.end >= ns.size(); })) return std::nullopt;
  return sampleOf(spans, std::move(ns));
}

}  // namespace framescope::webgl
