#include "timeline/unit.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace framescope::timeline {
namespace {

bool followsWait(uint32_t signature) { return (signature & 1) != 0; }

struct Repetition {
  size_t period = 1;
  /// How many of the last submits keep to it.
  size_t length = 0;
};

/// The period that reaches furthest back from the end, by the Z algorithm on the reversed list.
Repetition longestRepetition(std::span<const uint32_t> signatures, uint32_t mask) {
  const size_t count = signatures.size();
  const auto back = [&](size_t index) { return signatures[count - 1 - index] & mask; };
  std::vector<size_t> matched(count);
  Repetition best;
  for (size_t shift = 1, left = 0, right = 0; shift < count; ++shift) {
    size_t& length = matched[shift];
    if (shift < right) length = std::min(right - shift, matched[shift - left]);
    while (shift + length < count && back(length) == back(shift + length)) ++length;
    if (shift + length > right) {
      left = shift;
      right = shift + length;
    }
    if (length >= shift && shift + length > best.length) best = {shift, shift + length};
  }
  return best;
}

}  // namespace

Unit findUnit(std::span<const uint32_t> signatures) {
  // A page that reads results whenever they happen to be ready does so at no fixed place.
  const Repetition withWaits = longestRepetition(signatures, ~0U), without = longestRepetition(signatures, ~1U);
  const Repetition found =
      4 * withWaits.length >= 3 * without.length && 3 * withWaits.period <= withWaits.length ? withWaits : without;
  if (found.length == 0) return {};
  const auto run = signatures.last(found.length);
  const auto waited = std::ranges::find_if(run, followsWait);
  const size_t first = signatures.size() - run.size() + (waited == run.end() ? 0 : waited - run.begin());
  // A few like submits at the end of much else are chance.
  if (4 * run.size() < signatures.size() && run.size() < 4 * found.period + 20) return {};
  return {found.period, first % found.period, true,
          2 * run.size() >= signatures.size() && std::ranges::count_if(run, followsWait) >= 2};
}

bool searchIsOver(std::span<const uint32_t> signatures, double seconds) {
  constexpr size_t kManyWaits = 200;
  const Unit unit = findUnit(signatures);
  // The first submit is always marked as following a wait.
  const auto waits = static_cast<size_t>(std::ranges::count_if(signatures, followsWait));
  return unit.sure || seconds > (waits <= 1 ? (unit.repeats ? 2 : 10) : waits > kManyWaits ? 5 : 45);
}

size_t longestStretch(std::span<const uint32_t> signatures) {
  size_t longest = 1;
  for (size_t index = 1, start = 0; index < signatures.size(); ++index) {
    if (followsWait(signatures[index])) longest = std::max(longest, index - std::exchange(start, index));
  }
  return longest;
}

}  // namespace framescope::timeline
