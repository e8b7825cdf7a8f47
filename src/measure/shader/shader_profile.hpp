#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/shader/calibration.hpp"
#include "shader/wgsl/profile/stage_profile.hpp"
#include "stats/estimate.hpp"
#include "webgpu/rewrite/count_shader.hpp"

// The line profile of one draw or dispatch. docs/shader-profiling.md gives the method.
namespace framescope::measure {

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
  /// Why there is no profile. The rest is empty then.
  std::string skipped;
  webgpu::Coverage coverage = webgpu::Coverage::All;
  std::string obstacle;
  bool rounded = false;
  /// Absent unless verified. A vertex shader that runs as compute has no outputs to compare.
  std::optional<bool> sameOutputs;
  shader::StageCosts costs;
  /// The event's time less its time with this stage's shader emptied.
  std::optional<stats::Estimate> ms;
  std::string unmeasured;
  std::vector<RegionCheck> checks;
};

struct ShaderProfile {
  EventId event = 0;
  browser::AdapterInfo adapter;
  Calibration calibration;
  std::optional<stats::Estimate> ms;
  std::vector<StageProfile> stages;
  std::vector<std::string> warnings;
};

/// `shaders` are the event's own (webgpu::shadersOf), or a revision of them. A stage that cannot be profiled is
/// skipped, and the others are not affected.
ShaderProfile profileShaders(Session& session, const webgpu::Model& model, const frame::Event& event,
                             const webgpu::Shaders& shaders, const Calibration& calibration,
                             const ShaderOptions& options, Progress& progress);

}  // namespace framescope::measure
