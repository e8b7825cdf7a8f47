#include "report/figures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::report {

Json adapterJson(const browser::AdapterInfo& adapter) {
  return {{"name", adapter.name()}, {"software", adapter.software}};
}

Json intervalJson(const stats::Interval& interval) {
  return {{"median", interval.value}, {"low", interval.low}, {"high", interval.high}};
}

std::string intervalText(const stats::Estimate& ms) { return fmt::format("{} to {}", msText(ms.low), msText(ms.high)); }

Json estimateJson(const stats::Estimate& estimate) {
  return {{"median", estimate.median}, {"low", estimate.low}, {"high", estimate.high},  {"min", estimate.min},
          {"mean", estimate.mean},     {"max", estimate.max}, {"count", estimate.count}};
}

std::string estimateText(const stats::Estimate& ms) {
  return fmt::format("{} ms ({})", msText(ms.median), intervalText(ms));
}

std::string barText(double share, size_t columns) {
  constexpr std::string_view kEighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<size_t>(std::lround(std::clamp(share, 0.0, 1.0) * 8 * columns));
  std::string bar;
  for (size_t column = 0; column < eighths / 8; ++column) bar += "█";
  return padToWidth(bar.append(kEighths[eighths % 8]), columns);
}

std::string partOfTimeText(double share, double wholeMs) {
  constexpr double kLeastShown = 0.001;
  const bool isShort = wholeMs < 1;
  const double time = share * wholeMs * (isShort ? 1000 : 1);
  return fmt::format("{} {}", time > 0 && time < kLeastShown ? "<0.001" : msText(time), isShort ? "µs" : "ms");
}

std::string ratioText(double ratio) {
  const int decimals = ratio > 0 && ratio < 0.1 ? 1 - static_cast<int>(std::floor(std::log10(ratio))) : 2;
  return fmt::format("{:.{}f}", ratio, decimals);
}

std::string shareText(double share, int decimals) {
  const double percent = 100 * share, least = std::pow(10, -decimals);
  return percent > 0 && percent < least ? fmt::format("<{:.{}f}%", least, decimals)
                                        : fmt::format("{:.{}f}%", percent, decimals);
}

std::string pictureUrl(const Image& picture) { return "data:image/png;base64," + toBase64(encodePng(picture)); }

Json ratioJson(const stats::Ratio& ratio) {
  return {{"ratio", ratio.value},
          {"low", ratio.low},
          {"high", ratio.high},
          {"significant", ratio.significant},
          {"p", ratio.p}};
}

Json pictureJson(const frame::PictureChange& change) {
  Json json{{"identical", change.identical}, {"resized", change.resized},     {"differing", change.differing},
            {"visible", change.visible},     {"meanError", change.meanError}, {"maxError", change.maxError}};
  if (!change.alsoChanges.empty()) json["alsoChanges"] = change.alsoChanges;
  return json;
}

std::string pictureText(const frame::PictureChange& change) {
  const std::string pixels = change.visible < 0.001
                                 ? "under 0.1% of pixels change visibly"
                                 : fmt::format("{:.1f}% of pixels change visibly", 100 * change.visible);
  if (!change.alsoChanges.empty())
    return fmt::format("it changes {}{}", listOfNames(change.alsoChanges), change.visible > 0 ? ", and " + pixels : "");
  if (change.identical) return "the picture is unchanged";
  return change.visible == 0 ? "no pixel changes visibly" : pixels;
}

Json noiseJson(const stats::Noise& noise) {
  return {{"jitter", noise.jitter}, {"drift", noise.drift}, {"drifted", noise.drifted}, {"tooNoisy", noise.tooNoisy()}};
}

std::vector<std::string> noiseNotes(const std::optional<stats::Noise>& noise) {
  std::vector<std::string> notes;
  if (noise && noise->tooNoisy()) {
    notes.push_back(
        fmt::format("The machine was too noisy to show small changes: the same frame's time jumped by {:.0f}% from one "
                    "replay to the next. Close other programs, or raise --budget.",
                    100 * noise->jitter));
  }
  if (noise && noise->drifted)
    notes.push_back(fmt::format(
        "The machine's speed drifted by {:.0f}% meanwhile. Ratios allow for that; milliseconds may be off by as much.",
        100 * noise->drift));
  return notes;
}

}  // namespace framescope::report
