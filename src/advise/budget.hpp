#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frame/open_capture.hpp"
#include "measure/timing.hpp"
#include "stats/signed_rank.hpp"

namespace framescope::advise {

struct Limit {
  enum class Unit { Milliseconds, Count, Bytes };

  /// As in the file, such as "draws". docs/compare.md lists them.
  std::string key;
  /// Under "passMs", the pass or debug group.
  std::string name;
  Unit unit = Unit::Count;
  double most = 0;
};

struct Budget {
  std::vector<Limit> limits;

  /// Throws Error(BadInput), naming `fileName`, on anything that is not a known limit with a valid value.
  static Budget parse(std::string_view text, std::string_view fileName);
  /// Throws Error(BadInput) if a limit names a pass that the capture lacks.
  void checkNames(const frame::Model& model) const;
  bool needsTiming() const;
};

struct Verdict {
  Limit limit;
  /// Only a time has a true interval.
  stats::Interval actual;

  bool passed() const { return actual.value <= limit.most; }
};

/// `timing` may be null unless the budget needs it. Throws if a time that is limited could not be measured.
std::vector<Verdict> checkBudget(const Budget& budget, const frame::OpenCapture& capture,
                                 const measure::Timing* timing);

}  // namespace framescope::advise
