#pragma once

#include <memory>
#include <random>
#include <unordered_map>

#include "frame/workbench.hpp"
#include "stats/noise.hpp"
#include "stats/paired.hpp"

// Two frames, replayed in turns. Only times taken back to back can be compared: a machine's speed wanders.
namespace framescope::measure {

/// One run's milliseconds, for each span of its replay and then for all of it. Negative where the clock gave none.
using RunTimes = std::vector<float>;

/// One side of a comparison: a frame that is compiled, warm and ready to be timed.
class Contender {
 public:
  /// `form` is what it was prepared with. Times of repeated events are for one run of them.
  Contender(std::unique_ptr<frame::PreparedFrame> prepared, frame::TimingForm form);

  RunTimes run();
  /// Whether its last run did not come back.
  bool stuck() const { return stuck_; }
  /// Where an event's time is in RunTimes. Event 0 is the whole stream.
  std::optional<size_t> positionOf(EventId event) const;
  /// The smallest difference in that event's time that the clock has shown itself able to tell.
  double resolutionMs(EventId event) const;
  std::optional<stats::Noise> noise() const { return stats::noiseOf(totals_); }

 private:
  std::unique_ptr<frame::PreparedFrame> prepared_;
  frame::TimingForm form_;
  std::unordered_map<EventId, size_t> positions_;
  std::vector<uint64_t> timestampsNs_;
  double stepMs_ = 0;
  bool stuck_ = false;
  std::vector<double> totals_;
};

/// The runs of two contenders, in pairs.
class PairedRuns {
 public:
  PairedRuns(Contender& baseline, Contender& variant) : baseline_(baseline), variant_(variant) {}

  /// Runs both, in random order.
  void sample(std::mt19937& random);
  /// Does as much for two that have the same baseline, in three runs: the baseline's is in the middle.
  static void sampleBoth(PairedRuns& one, PairedRuns& other, std::mt19937& random);

  size_t size() const { return runs_.size(); }
  /// An event of the baseline against one of the variant. Event 0 is the whole stream.
  stats::Pairs pairs(EventId inBaseline, EventId inVariant) const;
  /// The sums over events that have the same ids in both.
  stats::Pairs sums(std::span<const EventId> events) const;

 private:
  Contender& baseline_;
  Contender& variant_;
  std::vector<std::pair<RunTimes, RunTimes>> runs_;
};

}  // namespace framescope::measure
