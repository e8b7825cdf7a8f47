#include "report/figures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {

results::Adapter resultOf(const browser::AdapterInfo& adapter) { return {adapter.name(), adapter.software}; }

results::AdapterDetails detailsOf(const browser::AdapterInfo& adapter) {
  return {resultOf(adapter),
          adapter.vendor,
          adapter.architecture,
          adapter.device,
          adapter.description,
          adapter.features,
          {adapter.limits.begin(), adapter.limits.end()}};
}

results::Interval resultOf(const stats::Interval& interval) { return {interval.value, interval.low, interval.high}; }
results::RatioRange resultOf(const stats::Ratio& ratio) { return {ratio.value, ratio.low, ratio.high}; }
results::Noise resultOf(const stats::Noise& noise) {
  return {noise.jitter, noise.drift, noise.drifted, noise.tooNoisy()};
}

results::PictureChange resultOf(const frame::PictureChange& change) {
  return {change.identical,  change.resized,   change.differing,
          change.visible,    change.meanError, static_cast<uint64_t>(change.maxError),
          change.alsoChanges};
}

std::string intervalText(const stats::Estimate& ms) { return fmt::format("{} to {}", msText(ms.low), msText(ms.high)); }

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

std::string pictureUrl(const Image& picture) { return "data:image/png;base64," + toBase64(encodePng(picture)); }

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
        "The machine's speed drifted by {:.0f}% meanwhile. Ratios allow for that; milliseconds may be off by as much. "
        "A phone or a laptop does that as it heats.",
        100 * noise->drift));
  return notes;
}

}  // namespace framescope::report
