#pragma once

#include <array>
#include <span>

#include "results/estimate.hpp"

// The figures of a `watch` run. Its frames are what the live probe's onFrameStats gets, and a page can forge them.
namespace framescope::measure {

using WatchedFrames = std::span<const results::Raw>;

struct WatchMetric {
  enum class Unit { Count, Ms, Bytes };

  std::string_view field;
  std::string_view title;
  Unit unit = Unit::Count;
  /// Each frame gives the total so far, so the last one stands for the run.
  bool runningTotal = false;

  results::Basis basis() const;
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

/// Nothing unless it is a number that could be true.
std::optional<double> figureOf(const Json& frame, std::string_view field);

/// Over the frames that have the field. None if no frame has it.
std::optional<stats::Estimate> estimateOver(WatchedFrames frames, std::string_view field);
std::optional<stats::Estimate> estimateOver(WatchedFrames frames, const WatchMetric& metric);

results::ByName<results::WatchFigure> summaryOf(WatchedFrames frames);

struct Balance {
  bool gpuIsLonger = false;
  /// On a real GPU most pages are in this state, where the longer of the two times is no bottleneck.
  bool hasTimeToSpare = false;
};

/// Nothing without both CPU and GPU times.
std::optional<Balance> balanceOf(WatchedFrames frames);

}  // namespace framescope::measure
