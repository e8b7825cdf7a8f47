#pragma once

#include "measure/paired_replay.hpp"
#include "measure/timing.hpp"

namespace framescope::measure {

struct AnalysisOptions {
  /// The names of the experiments to run. Empty: all.
  std::vector<std::string> only;
  bool keepPictures = false;
  /// Runs each experiment once, for its picture alone.
  bool untimed = false;
  /// Seeks only the savings that would be worth a finding, and no more precision than those need.
  bool brief = false;
  /// Gives every experiment this many pairs. Zero: as many as it needs.
  size_t pairs = 0;
  /// For the order of the runs within each pair.
  uint32_t seed = std::random_device{}();
};

/// What one experiment did to the time of one draw or pass.
struct Cell {
  std::optional<stats::Ratio> ratio;
  /// Why there is no ratio.
  std::string skipped;
  /// Whether it might apply, but was left out or had no time, so that nothing is known of what it would do.
  bool untried = false;
  /// What was changed, such as "'grass'".
  std::string changed;
  stats::Pairs pairs;
  /// For an experiment on textures or bandwidth: what the fragment shader ran, counted, over what it ran before. Absent
  /// if unknown.
  std::optional<double> work;
  /// Of the change made in this draw alone. Only hot draws that it makes faster have one.
  std::optional<frame::PictureChange> pictureChange;

  bool faster() const { return ratio && ratio->significant && ratio->value < 1; }
};

struct ExperimentResult {
  const frame::Experiment* experiment = nullptr;

  /// The browser's message, if it refused the changed frame.
  std::string refusal;
  /// Of every draw and render pass. A pass has a ratio only if the experiment changes its attachments.
  std::map<EventId, Cell> cells;
  /// Over `totalOf`: all the passes that it changes, or else all the draws.
  Cell total;
  std::vector<EventId> totalOf;
  std::optional<frame::PictureChange> pictureChange;
  std::optional<Image> picture;
  /// Why there is no picture of it.
  std::string unseen;
  /// How many draws it changes.
  size_t changedDraws = 0;
};

struct Analysis {
  /// One for each of the model's experiments, or none where no analysis was asked for.
  std::vector<ExperimentResult> results;
  std::map<EventId, frame::DrawCounters> counters;
  std::optional<Image> picture;
  std::optional<stats::Noise> noise;
  /// Whether every answer was as precise as wanted before the time ran out.
  bool settled = false;
  double seconds = 0;
  std::vector<std::string> notes;
  /// What cut it short: Ctrl-C, or the loss of the GPU. The rest is what had been measured by then.
  std::optional<Error> stopped;

  const ExperimentResult& result(std::string_view experiment) const;
};

/// Counts each draw's work and runs the experiments, until they are settled or the deadline has come. `timing` says
/// which draws matter. docs/analysis.md gives the method.
Analysis analyse(frame::Backend& backend, const frame::Model& model, const Timing& timing,
                 const AnalysisOptions& options, const Deadline& deadline, Progress& progress);

}  // namespace framescope::measure
