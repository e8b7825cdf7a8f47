#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser/adapter.hpp"
#include "frame/names.hpp"
#include "shader/costs.hpp"
#include "shader/stage.hpp"
#include "stats/estimate.hpp"

// The line profile of one draw or dispatch. docs/shader-profiling.md gives the method.
namespace framescope::frame {

struct Calibration {
  enum class Origin { Measured, Cached, Noisy, Typical };
  /// Nanoseconds of the whole GPU for one operation in one lane. Typical weights are only proportions.
  shader::OperationMix weights;
  Origin origin = Origin::Typical;
};

/// Which invocations a count covers.
enum class Coverage {
  /// A dispatch, or a draw with no test that could reject a fragment.
  All,
  /// Each index of the draw, as if there were no vertex cache.
  EveryIndex,
  /// The fragments that pass an ideal early depth and stencil test.
  PassingFragments,
  /// The same with several samples: a fragment of which some pass counts in proportion.
  PassingSamples,
  /// With several samples: those that would pass if each pixel had one, at its centre.
  PixelCentres,
  /// All fragments, since the shader rules an early test out.
  NoEarlyTest,
  /// All fragments, though an early test would reject some: the adapter cannot blend floats.
  NoFloatBlending,
};

struct ShaderOptions {
  /// Absent: all that the event has.
  std::optional<shader::Stage> stage;
  /// How many of the costliest regions to time the shader without.
  uint32_t checks = 3;
  /// A stage with a smaller share of the event's modelled cost has none of its regions timed.
  double leastShareChecked = 0;
  /// For timing; 0 times nothing.
  double budgetSeconds = 3;
  /// Off, these behave as on an adapter that lacks the feature.
  bool useSubgroups = true;
  bool useFloatBlending = true;
  /// Also see whether a counting shader writes what the original does.
  bool verify = false;
};

/// For a profile that is one of several. Timing a region takes two compilations, so slight stages have none timed.
constexpr ShaderOptions quickProfile(double budgetSeconds) {
  return {.leastShareChecked = 0.2, .budgetSeconds = budgetSeconds};
}

/// One of the costliest statements, with all that it runs and calls.
struct RegionCheck {
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  double modelledPercent = 0;
  std::map<uint32_t, double> costByLine;
  /// Of the stage's time, saved by taking the region out.
  std::optional<stats::Estimate> measuredPercent;
  /// Why there is no measured figure.
  std::string unmeasured;
};

struct StageProfile {
  /// The text that every line number refers to.
  shader::StageCode code;
  /// What each #line calls the line that follows it, by that line's own number.
  std::map<uint32_t, int64_t> renumbered;
  /// Why there is no profile. The rest is empty then.
  std::string skipped;
  Coverage coverage = Coverage::All;
  std::string obstacle;
  bool rounded = false;
  /// Absent unless verified. A vertex shader that runs as compute has no outputs to compare.
  std::optional<bool> sameOutputs;
  shader::StageCosts costs;
  /// The event's time less its time with this stage's shader emptied.
  std::optional<stats::Estimate> ms;
  std::string unmeasured;
  std::vector<RegionCheck> checks;

  /// The number that a compiler's message would have for a line, if a #line has made that another.
  std::optional<int64_t> numberAsWritten(uint32_t line) const {
    const auto after = renumbered.upper_bound(line);
    return after == renumbered.begin() ? std::nullopt
                                       : std::optional(std::prev(after)->second + line - std::prev(after)->first);
  }
};

struct ShaderProfile {
  EventId event = 0;
  browser::AdapterInfo adapter;
  Calibration calibration;
  std::optional<stats::Estimate> ms;
  std::vector<StageProfile> stages;
  std::vector<std::string> warnings;
};

}  // namespace framescope::frame
