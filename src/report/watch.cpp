#include "report/watch.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/figures.hpp"
#include "report/page.hpp"

namespace framescope::report {
namespace {

using measure::figureOf;
using measure::WatchedFrames;
using measure::WatchMetric;

constexpr size_t kPassesListed = 12;

std::string metricText(const WatchMetric& metric, double value) {
  if (metric.unit == WatchMetric::Unit::Ms) return msText(value) + " ms";
  return metric.unit == WatchMetric::Unit::Bytes ? sizeText(std::llround(value)) : countText(std::llround(value));
}

const char* apiTitle(std::string_view api) {
  return api == "webgpu" ? "WebGPU" : api == "webgl2" ? "WebGL 2" : "WebGL 1";
}

const char* boundText(const std::optional<measure::Balance>& balance) {
  return !balance ? "" : balance->gpuIsLonger ? "GPU" : "CPU";
}

/// From the probe's GpuTiming.
std::string passesText(const Json& timing) {
  if (!timing.is_object()) return "";
  if (timing.contains("reason"))
    return fmt::format("\nThe last frame has no GPU time: {}.\n", printable(timing.value("reason", "")));
  std::vector<Json> passes = timing.value("passes", Json::array());
  const auto duration = [](const Json& pass) { return figureOf(pass, "duration").value_or(0); };
  std::ranges::stable_sort(passes, std::greater(), duration);
  const double total = figureOf(timing, "gpuTimeMs").value_or(0);
  std::string text = "\n" + styled(fmt::format("Passes of frame {}", timing.value("frame", 0)), Style::Bold) + "\n";
  for (size_t rank = 0; rank < std::min(passes.size(), kPassesListed); ++rank) {
    const double ms = duration(passes[rank]);
    text += fmt::format("{:>9} ms {} {}\n", msText(ms), styled(barText(total > 0 ? ms / total : 0, 16), Style::Cyan),
                        truncateToWidth(printable(passes[rank].value("label", "")), 60));
  }
  if (passes.size() > kPassesListed) text += fmt::format("{:30}and {} more\n", "", passes.size() - kPassesListed);
  return text;
}

std::string runRatioText(const WatchMetric& metric, const results::RunRatio& figures) {
  if (!figures.ratio) return "";
  std::string ratio = ratioText(*figures.ratio) + "×";
  if (metric.unit != WatchMetric::Unit::Ms || !figures.low || !figures.high) return ratio;
  const std::string text = fmt::format("{} ({} to {})", ratio, ratioText(*figures.low), ratioText(*figures.high));
  if (figures.significant == false) return text + styled(", not significant", Style::Dim);
  return styled(text, *figures.ratio < 1 ? Style::Green : Style::Red);
}

}  // namespace

std::string watchHeading() {
  return styled("   frame     fps    CPU ms    GPU ms    draws    triangles  state changes  bound", Style::Bold) + "\n";
}

std::string watchLine(WatchedFrames frames) {
  const auto median = [&](std::string_view field) -> std::string {
    const auto estimate = measure::estimateOver(frames, field);
    if (!estimate) return "-";
    return field.ends_with("Ms") ? msText(estimate->median) : countText(std::llround(estimate->median));
  };
  const auto interval = measure::estimateOver(frames, "intervalMs");
  const std::string rate = interval && interval->mean > 0 ? fmt::format("{:.1f}", 1000 / interval->mean) : "-";
  return fmt::format("{:>8} {:>7} {:>9} {:>9} {:>8} {:>12} {:>14}  {}\n", figureOf(*frames.back(), "frame").value_or(0),
                     rate, median("cpuTimeMs"), median("gpuTimeMs"), median("drawCalls"), median("triangles"),
                     median("stateChanges"), boundText(measure::balanceOf(frames)));
}

std::string watchSummaryText(const results::WatchRun& run) {
  const std::optional<measure::Balance> balance = measure::balanceOf(run.frames);
  std::string heading = fmt::format("{} of {}", counted(run.frames.size(), "frame"), apiTitle(run.api));
  if (run.adapter) heading += " on " + printable(run.adapter->name);
  if (balance) heading += fmt::format(": {}-bound", boundText(balance));
  std::string text = "\n" + styled(heading, Style::Bold) + "\n";
  for (const WatchMetric& metric : measure::kWatchMetrics) {
    const auto estimate = estimateOver(run.frames, metric);
    if (!estimate) continue;
    const bool hasInterval = metric.unit == WatchMetric::Unit::Ms && estimate->count >= stats::kLeastCount;
    text += fmt::format("  {:15} {:30} {}\n", metric.title,
                        hasInterval ? estimateText(*estimate) : metricText(metric, estimate->median),
                        styled(nameOf(metric.basis()), Style::Dim));
  }
  if (std::ranges::any_of(run.frames, [](const results::Raw& frame) { return frame->value("exact", Json()) == false; }))
    text += "  Triangles leave out indirect draws, whose sizes only the GPU knows.\n";
  if (balance && balance->hasTimeToSpare)
    text += "  CPU and GPU take under half of the time between frames, so neither limits the frame rate.\n";
  return text + (run.timing ? passesText(*run.timing) : "") + (run.page ? "\n" + pageText(*run.page) : "");
}

std::string watchComparisonText(const results::WatchComparison& comparison) {
  std::string text;
  for (const auto& [name, run] : {std::pair("A", comparison.a), std::pair("B", comparison.b)})
    text += fmt::format("{}: {}, {}{}\n", name, printable(run.file), counted(run.frames, "frame"),
                        run.adapter.empty() ? "" : " on " + printable(run.adapter));
  const std::string heading =
      fmt::format("{:15} {:>14} {:>14}   B over A", "Median", fmt::format("A: {}", apiTitle(comparison.a.api)),
                  fmt::format("B: {}", apiTitle(comparison.b.api)));
  text += "\n" + styled(heading, Style::Bold) + "\n";
  for (const WatchMetric& metric : measure::kWatchMetrics) {
    const auto cell = [&](const std::optional<results::Estimate>& side) {
      return side ? metricText(metric, side->interval.median) : "-";
    };
    if (const results::ComparedMetric* figures = comparison.metrics.find(metric.field))
      text += fmt::format("{:15} {:>14} {:>14}   {}\n", metric.title, cell(figures->a), cell(figures->b),
                          runRatioText(metric, figures->runRatio));
  }
  text += "\n";
  for (const std::string& line : comparison.notes) text += line + "\n";
  return text;
}

}  // namespace framescope::report
