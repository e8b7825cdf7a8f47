#pragma once

#include <optional>
#include <span>

namespace framescope::stats {

/// How steady the machine was, judged by the times of one unchanged thing.
struct Noise {
  /// The typical change from one run to the next, as a fraction.
  double jitter = 0;
  /// How much slower the slowest quarter of the period was than the fastest, as a fraction.
  double drift = 0;
  /// Whether the drift is over 10%, and more than jitter explains. Ratios of pairs survive it; milliseconds do not.
  bool drifted = false;

  /// Small changes cannot be found in any reasonable time.
  bool tooNoisy() const { return jitter > 0.15; }
};

/// `times` are in the order in which they were taken. Nothing with fewer than twelve that are positive.
std::optional<Noise> noiseOf(std::span<const double> times);

}  // namespace framescope::stats
