#pragma once

#include <memory>
#include <random>
#include <unordered_map>

#include "frame/backend.hpp"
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
  /// Runs them in this order, with one wait for all if they are short. They must be of that backend.
  static std::vector<RunTimes> runAll(frame::Backend& backend, std::span<Contender* const> schedule);
  /// The GPU's time for its last run.
  double lastMs() const { return lastMs_; }
  /// Whether its last run did not come back.
  bool stuck() const { return stuck_; }
  /// Where an event's time is in RunTimes. Event 0 is the whole stream.
  std::optional<size_t> positionOf(EventId event) const;
  /// The smallest difference in that event's time that the clock has shown itself able to tell.
  double resolutionMs(EventId event) const;
  std::optional<stats::Noise> noise() const { return stats::noiseOf(totals_); }

 private:
  RunTimes timesOf(const frame::TimeSample& sample);

  std::unique_ptr<frame::PreparedFrame> prepared_;
  frame::TimingForm form_;
  std::unordered_map<EventId, size_t> positions_;
  std::vector<uint64_t> timestampsNs_;
  double stepMs_ = 0;
  double lastMs_ = 0;
  bool stuck_ = false;
  std::vector<double> totals_;
};

/// The runs of two contenders, in pairs.
class PairedRuns {
 public:
  PairedRuns(Contender& baseline, Contender& variant) : baseline_(baseline), variant_(variant) {}

  /// Runs both, in random order.
  void sample(std::mt19937& random);
  /// Gives each so many pairs. They have one baseline, and in each round share one run of it, which stands in the
  /// middle of theirs. Their order is random, so each is as likely to come before it as after.
  static void sampleTogether(frame::Backend& backend, std::vector<PairedRuns*> all, size_t rounds,
                             std::mt19937& random);
  /// How many rounds of that to send at once.
  static size_t roundsAtOnce(std::span<PairedRuns* const> all);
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
