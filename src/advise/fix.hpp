#pragma once

#include "advise/finding.hpp"

namespace framescope::advise {

/// An experiment that saved enough to be advised, in one draw or in all that it changes.
struct Fix {
  const measure::ExperimentResult* result;
  const measure::Cell* cell;
  /// In one frame.
  stats::Interval savedMs;

  static std::optional<Fix> inDraw(const Facts& facts, const measure::ExperimentResult& result, EventId draw);
  static std::optional<Fix> everywhere(const Facts& facts, const measure::ExperimentResult& result);

  /// Whether the experiment only shows a ceiling, and is nothing that a developer could do.
  bool onlyDiagnoses() const { return result->experiment->advice.empty(); }
  /// Gives the finding this saving.
  void lead(Finding& finding) const;
  /// The change, its saving and its price.
  std::string text(const Facts& facts) const;
};

}  // namespace framescope::advise
