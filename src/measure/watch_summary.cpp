#include "measure/watch_summary.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace framescope::measure {

results::Basis WatchMetric::basis() const {
  if (unit == Unit::Bytes) return results::Basis::Modelled;
  return unit == Unit::Ms ? results::Basis::Measured : results::Basis::Counted;
}

std::optional<double> figureOf(const Json& frame, std::string_view field) {
  // Beyond what a double counts exactly, a figure is damage.
  constexpr double kLargestFigure = 9e15;
  const auto found = frame.find(field);
  if (found == frame.end() || !found->is_number()) return std::nullopt;
  const double value = found->get<double>();
  return value >= 0 && value < kLargestFigure ? std::optional(value) : std::nullopt;
}

std::optional<stats::Estimate> estimateOver(WatchedFrames frames, std::string_view field) {
  std::vector<double> samples;
  for (const results::Raw& frame : frames) {
    if (const auto value = figureOf(*frame, field)) samples.push_back(*value);
  }
  return samples.empty() ? std::nullopt : std::optional(stats::estimate(samples));
}

std::optional<stats::Estimate> estimateOver(WatchedFrames frames, const WatchMetric& metric) {
  if (metric.runningTotal && !frames.empty()) return estimateOver(frames.last(1), metric.field);
  const bool anyTimed = std::ranges::any_of(frames, [](const auto& frame) { return frame->contains("gpuTimeMs"); });
  if (metric.field != "frameTimeMs" || !anyTimed) return estimateOver(frames, metric.field);
  // The time of a frame whose GPU time was discarded is only its CPU's.
  std::vector<double> sums;
  for (const results::Raw& frame : frames) {
    const auto cpu = figureOf(*frame, "cpuTimeMs"), gpu = figureOf(*frame, "gpuTimeMs");
    if (cpu && gpu) sums.push_back(*cpu + *gpu);
  }
  return sums.empty() ? std::nullopt : std::optional(stats::estimate(sums));
}

results::ByName<results::WatchFigure> summaryOf(WatchedFrames frames) {
  results::ByName<results::WatchFigure> summary;
  for (const WatchMetric& metric : kWatchMetrics) {
    if (const auto estimate = estimateOver(frames, metric))
      summary[metric.field] = {results::estimateOf(*estimate), metric.basis()};
  }
  return summary;
}

std::optional<Balance> balanceOf(WatchedFrames frames) {
  const auto cpu = estimateOver(frames, "cpuTimeMs"), gpu = estimateOver(frames, "gpuTimeMs");
  if (!cpu || !gpu) return std::nullopt;
  const auto interval = estimateOver(frames, "intervalMs");
  return Balance{gpu->median > cpu->median, interval && cpu->median + gpu->median < interval->median / 2};
}

}  // namespace framescope::measure
