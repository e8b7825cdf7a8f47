#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "base/terminal.hpp"
#include "stats/estimate.hpp"
#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::webgpu {

/// One way of running an event.
struct TimedProgram {
  Rerun::Program program;
  bool scissored = false;
};

struct InterleavedTimes {
  /// For each round, each variant's milliseconds. Empty if the adapter has no timestamps.
  std::vector<std::vector<double>> rounds;
  double clockStepMs = 0;
  /// The variants that ran past the limit, with the reason. Their times are NaN.
  std::map<size_t, std::string> givenUp;

  /// Of a figure that is worked out within each round. Nothing if too few rounds give a finite one.
  template <typename Figure>
  std::optional<stats::Estimate> estimate(const Figure& figure) const {
    std::vector<double> samples;
    for (const std::vector<double>& round : rounds) {
      if (const double sample = figure(round); std::isfinite(sample)) samples.push_back(sample);
    }
    return samples.size() >= stats::kLeastCount ? std::optional(stats::estimate(samples)) : std::nullopt;
  }

  /// Whether so many milliseconds are too few for this clock.
  bool tooShort(double ms) const { return ms < std::max(10 * clockStepMs, kLeastOwnMs); }
};

/// Times the variants back to back within each replay, forwards and then backwards, so that a round's times saw the
/// same machine and drift cancels. If that runs past the session's limit, the variants at fault are left out.
InterleavedTimes timeInterleaved(Session& session, Rerun rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress);

}  // namespace framescope::webgpu
