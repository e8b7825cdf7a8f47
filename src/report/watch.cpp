#include "report/watch.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/figures.hpp"

namespace framescope::report {
namespace {

constexpr size_t kPassesListed = 12;
/// Beyond what a double counts exactly, a figure is damage.
constexpr double kLargestFigure = 9e15;

std::optional<double> figureOf(const Json& frame, std::string_view field) {
  const auto found = frame.find(field);
  if (found == frame.end() || !found->is_number()) return std::nullopt;
  const double value = found->get<double>();
  return value >= 0 && value < kLargestFigure ? std::optional(value) : std::nullopt;
}

std::string medianText(const Json& frames, std::string_view field, bool isTime) {
  const auto estimate = estimateOver(frames, field);
  if (!estimate) return "-";
  return isTime ? msText(estimate->median) : countText(std::llround(estimate->median));
}

std::string boundText(const Json& frames) {
  const auto cpu = estimateOver(frames, "cpuTimeMs"), gpu = estimateOver(frames, "gpuTimeMs");
  if (!cpu || !gpu) return "";
  return gpu->median > cpu->median ? "GPU" : "CPU";
}

/// On a real GPU most pages are in this state, where the longer of the two times is no bottleneck.
bool hasTimeToSpare(const Json& frames) {
  const auto interval = estimateOver(frames, "intervalMs");
  const auto cpu = estimateOver(frames, "cpuTimeMs"), gpu = estimateOver(frames, "gpuTimeMs");
  return interval && cpu && gpu && cpu->median + gpu->median < interval->median / 2;
}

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

}  // namespace

std::string_view WatchMetric::kind() const {
  if (unit == Unit::Bytes) return "modelled";
  return unit == Unit::Ms ? "measured" : "counted";
}

std::string WatchMetric::text(double value) const {
  if (unit == Unit::Ms) return msText(value) + " ms";
  return unit == Unit::Bytes ? sizeText(std::llround(value)) : countText(std::llround(value));
}

std::optional<stats::Estimate> estimateOver(const Json& frames, std::string_view field) {
  std::vector<double> samples;
  for (const Json& frame : frames) {
    if (const auto value = figureOf(frame, field)) samples.push_back(*value);
  }
  if (samples.empty()) return std::nullopt;
  return stats::estimate(samples);
}

std::optional<stats::Estimate> estimateOver(const Json& frames, const WatchMetric& metric) {
  if (metric.runningTotal && !frames.empty()) return estimateOver(Json::array({frames.back()}), metric.field);
  const bool anyTimed = std::ranges::any_of(frames, [](const Json& frame) { return frame.contains("gpuTimeMs"); });
  if (metric.field != "frameTimeMs" || !anyTimed) return estimateOver(frames, metric.field);
  // The time of a frame whose GPU time was discarded is only its CPU's.
  Json timed = Json::array();
  for (const Json& frame : frames) {
    const auto cpu = figureOf(frame, "cpuTimeMs"), gpu = figureOf(frame, "gpuTimeMs");
    if (cpu && gpu) timed.push_back({{"frameTimeMs", *cpu + *gpu}});
  }
  return estimateOver(timed, metric.field);
}

Json watchSummaryJson(const Json& frames) {
  Json summary = Json::object();
  for (const WatchMetric& metric : kWatchMetrics) {
    const auto estimate = estimateOver(frames, metric);
    if (!estimate) continue;
    Json figure = estimateJson(*estimate);
    figure["kind"] = metric.kind();
    summary[std::string(metric.field)] = figure;
  }
  return summary;
}

std::string watchHeading() {
  return styled("   frame     fps    CPU ms    GPU ms    draws    triangles  state changes  bound", Style::Bold) + "\n";
}

std::string watchLine(const Json& frames) {
  const auto interval = estimateOver(frames, "intervalMs");
  const std::string rate = interval && interval->mean > 0 ? fmt::format("{:.1f}", 1000 / interval->mean) : "-";
  return fmt::format("{:>8} {:>7} {:>9} {:>9} {:>8} {:>12} {:>14}  {}\n", figureOf(frames.back(), "frame").value_or(0),
                     rate, medianText(frames, "cpuTimeMs", true), medianText(frames, "gpuTimeMs", true),
                     medianText(frames, "drawCalls", false), medianText(frames, "triangles", false),
                     medianText(frames, "stateChanges", false), boundText(frames));
}

std::string watchSummaryText(const Json& run) {
  const Json& frames = run.at("frames");
  std::string heading = fmt::format("{} of {}", counted(frames.size(), "frame"), apiTitle(run));
  if (run.contains("adapter")) heading += " on " + printable(run["adapter"].value("name", ""));
  if (const std::string bound = boundText(frames); !bound.empty()) heading += fmt::format(": {}-bound", bound);
  std::string text = "\n" + styled(heading, Style::Bold) + "\n";
  for (const WatchMetric& metric : kWatchMetrics) {
    const auto estimate = estimateOver(frames, metric);
    if (!estimate) continue;
    const bool hasInterval = metric.unit == WatchMetric::Unit::Ms && estimate->count >= stats::kLeastCount;
    text += fmt::format("  {:15} {:30} {}\n", metric.title,
                        hasInterval ? estimateText(*estimate) : metric.text(estimate->median),
                        styled(metric.kind(), Style::Dim));
  }
  if (std::ranges::any_of(frames,
                          [](const Json& frame) { return frame.contains("exact") && frame["exact"] == false; })) {
    text += "  Triangles leave out indirect draws, whose sizes only the GPU knows.\n";
  }
  if (hasTimeToSpare(frames))
    text += "  CPU and GPU take under half of the time between frames, so neither limits the frame rate.\n";
  return text + passesText(run.value("timing", Json()));
}

std::string apiTitle(const Json& run) {
  const Json& api = run.at("api");
  if (api == "webgpu") return "WebGPU";
  return api == "webgl2" ? "WebGL 2" : "WebGL 1";
}

}  // namespace framescope::report
