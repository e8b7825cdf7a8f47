#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/paired.hpp"

// Where to spend the next samples. Only the widths of intervals decide, never whether they hold 1: stopping as soon as
// a cell is significant would make false discoveries far likelier than their p-values say.
namespace framescope::stats {

/// A question gets this many pairs if there is time, however well the first few agree.
constexpr size_t kEnoughPairs = 16;
constexpr size_t kMostPairs = 600;

/// How precisely the ratio of an event that takes this share of the frame is worth knowing.
double wantedPrecision(double share);

/// How many times wider than `wanted` the ratio's interval is, on each side. That is its 99.9% interval, since a large
/// table demands as much. A ratio far from 1 needs less precision.
double openness(const Pairs& pairs, double wanted);

/// Whether to work out `openness` again, after the last `added` of so many pairs. It changes little with one pair among
/// many, and takes longer than a fast frame does to run.
inline bool isWorthJudgingAgain(size_t pairs, size_t added) { return pairs % (1 + pairs / 16) < added; }

/// A set of cells that are all sampled by one replay.
struct Question {
  size_t pairs = 0;
  /// The greatest of its cells'. At most 1 once they are settled.
  double openness = 0;
  size_t enoughPairs = kEnoughPairs;
};

/// Up to `count` questions that are not settled, those that a further pair helps most first.
std::vector<size_t> mostOpen(std::span<const Question> questions, size_t count);

}  // namespace framescope::stats
