#include "stats/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace framescope::stats {

double wantedPrecision(double share) {
  constexpr double kOfEvent = 0.05, kOfFrame = 0.01;
  return std::max(kOfEvent, kOfFrame / std::max(share, 1e-9));
}

double openness(const Pairs& pairs, double wanted) {
  constexpr double kStrictLevel = 0.001, kShareOfChange = 0.15;
  if (pairs.size() == 0) return 0;
  const Interval logs = centreOf(pairs.logRatios(), kStrictLevel);
  return (std::exp(logs.high) - std::exp(logs.low)) / 2 /
         std::max(wanted, kShareOfChange * std::abs(std::expm1(logs.value)));
}

std::vector<size_t> mostOpen(std::span<const Question> questions, size_t count) {
  std::vector<size_t> open;
  for (size_t index = 0; index < questions.size(); ++index) {
    const Question& question = questions[index];
    if (question.pairs < question.enoughPairs || (question.openness > 1 && question.pairs < kMostPairs))
      open.push_back(index);
  }
  // A width falls as the root of the pairs, so one more pair takes off a part that is inverse to their number.
  const auto gain = [&](size_t index) {
    return std::max(1.0, questions[index].openness) / static_cast<double>(questions[index].pairs + 1);
  };
  std::ranges::stable_sort(open, std::greater(), gain);
  open.resize(std::min(count, open.size()));
  return open;
}

}  // namespace framescope::stats
