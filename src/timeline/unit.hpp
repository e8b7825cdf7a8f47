#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace framescope::timeline {

/// The work that a page with no frames repeats, such as one token or one inference.
struct Unit {
  size_t submits = 1;
  /// The number, from 0, of a submit with which one starts.
  size_t start = 0;
  /// Whether it has come twice in a row, at the end of what was seen.
  bool repeats = false;
  /// Whether it also explains most of what was seen, with the page's waits for results. Until then it may be only a
  /// part of a longer unit, as a layer is of a model.
  bool sure = false;
};

/// A signature is the same for submits that do the same work. Its lowest bit says that the page asked for results just
/// before the submit.
Unit findUnit(std::span<const uint32_t> signatures);

/// Whether a page that has worked for so long need not be watched any longer for its unit.
bool searchIsOver(std::span<const uint32_t> signatures, double seconds);

/// For a page whose work does not repeat: the most submits that came between two of its waits.
size_t longestStretch(std::span<const uint32_t> signatures);

}  // namespace framescope::timeline
