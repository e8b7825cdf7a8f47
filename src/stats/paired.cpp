#include "stats/paired.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

#include "stats/estimate.hpp"

namespace framescope::stats {
namespace {

constexpr double kLoneLevel = 0.01;
constexpr double kFalseDiscoveryRate = 0.05;
constexpr double kShareOfRankTest = 0.8;

/// Times of zero give a t that is no number, which must not end the run.
using LenientMath =
    boost::math::policies::policy<boost::math::policies::domain_error<boost::math::policies::ignore_error>>;

double studentP(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  if (squares == 0) return mean == 0 ? 1 : 0;
  const double t = mean / std::sqrt(squares / (count - 1) / count);
  return 2 * cdf(boost::math::students_t_distribution<double, LenientMath>(count - 1), -std::abs(t));
}

bool isClearChange(const Ratio& ratio) {
  return (ratio.low > 1 || ratio.high < 1) && std::abs(ratio.value - 1) >= kLeastChange;
}

}  // namespace

std::vector<double> Pairs::logRatios() const {
  const auto visible = [&](double time) { return std::max(time, resolution / 2); };
  std::vector<double> logs(size());
  for (size_t index = 0; index < size(); ++index)
    logs[index] = std::log(visible(variant[index]) / visible(baseline[index]));
  return logs;
}

std::optional<Ratio> pairedRatio(const Pairs& pairs) {
  if (pairs.size() < kLeastCount) return std::nullopt;
  const std::vector<double> logs = pairs.logRatios();
  const Interval centre = centreOf(logs);
  Ratio ratio{{std::exp(centre.value), std::exp(centre.low), std::exp(centre.high)}};
  // Samples that all fall on the same ticks agree by rounding, not by precision.
  const double tick = pairs.resolution / std::max(estimate(pairs.baseline).median, pairs.resolution / 2);
  ratio.low = std::max(0.0, std::min(ratio.low, ratio.value - tick));
  ratio.high = std::max(ratio.high, ratio.value + tick);
  // Ranks cannot give a p below 2^(1-n), however large the change, so a t-test gets a share of the level.
  ratio.p = std::min({1.0, signedRankP(logs) / kShareOfRankTest, studentP(logs) / (1 - kShareOfRankTest)});
  ratio.significant = ratio.p <= kLoneLevel && isClearChange(ratio);
  return ratio;
}

// Benjamini and Hochberg's procedure.
void markDiscoveries(std::span<Ratio* const> table) {
  std::vector<Ratio*> sorted(table.begin(), table.end());
  std::ranges::sort(sorted, {}, &Ratio::p);
  size_t found = sorted.size();
  while (found > 0 &&
         sorted[found - 1]->p * static_cast<double>(sorted.size()) > kFalseDiscoveryRate * static_cast<double>(found))
    --found;
  for (size_t rank = 0; rank < sorted.size(); ++rank)
    sorted[rank]->significant = rank < found && isClearChange(*sorted[rank]);
}

}  // namespace framescope::stats
