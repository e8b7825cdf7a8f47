#pragma once

#include "timeline/recording.hpp"

namespace framescope::timeline {

/// An error that nothing before it explains.
struct FirstCause {
  const PageError* error = nullptr;
  /// The call that made it, if that is known.
  const Site* site = nullptr;
  /// How many later errors only say that something is invalid, and whether some of those lost a whole submit.
  double echoes = 0;
  bool spoilsSubmits = false;
};

/// The earliest first. An error that the page caught itself counts only if it has echoes.
std::vector<FirstCause> firstCauses(const Recording& recording);

}  // namespace framescope::timeline
