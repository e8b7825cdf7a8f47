#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.hpp"
#include "stats/estimate.hpp"

// The figures of a `watch` run. Its frames are what the live probe's onFrameStats gets.
namespace framescope::report {

struct WatchMetric {
  enum class Unit { Count, Ms, Bytes };

  std::string_view field;
  std::string_view title;
  Unit unit = Unit::Count;
  /// Each frame gives the total so far, so the last one stands for the run.
  bool runningTotal = false;

  /// "counted", "measured" or "modelled".
  std::string_view kind() const;
  std::string text(double value) const;
};

inline constexpr std::array<WatchMetric, 10> kWatchMetrics{{
    {"drawCalls", "Draw calls"},
    {"triangles", "Triangles"},
    {"dispatches", "Dispatches"},
    {"stateChanges", "State changes"},
    {"cpuTimeMs", "CPU time", WatchMetric::Unit::Ms},
    {"gpuTimeMs", "GPU time", WatchMetric::Unit::Ms},
    {"frameTimeMs", "CPU + GPU", WatchMetric::Unit::Ms},
    {"intervalMs", "Between frames", WatchMetric::Unit::Ms},
    {"memoryBytes", "GPU memory", WatchMetric::Unit::Bytes, true},
    {"shaderCompileMs", "Shader compile", WatchMetric::Unit::Ms, true},
}};

/// Over the frames that have the field. None if no frame has it.
std::optional<stats::Estimate> estimateOver(const Json& frames, std::string_view field);
std::optional<stats::Estimate> estimateOver(const Json& frames, const WatchMetric& metric);

/// Each metric's estimate and kind, by its field.
Json watchSummaryJson(const Json& frames);
/// The heading of the stream, and one line of it: the medians of some frames, of which there is at least one.
std::string watchHeading();
std::string watchLine(const Json& frames);
std::string watchSummaryText(const Json& run);

/// "WebGPU", "WebGL 2" or "WebGL 1".
std::string apiTitle(const Json& run);

}  // namespace framescope::report
