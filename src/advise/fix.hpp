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

  /// What it does to the picture. Absent if that is not known.
  const std::optional<frame::PictureChange>& price() const;
  /// The share of the picture that it visibly harms.
  double damage() const;
  /// Whether it only shows a ceiling: it is nothing that a developer could do, or it would spoil the picture.
  bool onlyDiagnoses() const;
  /// Gives the finding this saving.
  void lead(Finding& finding) const;
  /// The change, its saving and its price.
  std::string text(const Facts& facts) const;

 private:
  /// Whether it is made in only one of the draws that its experiment changes.
  bool alone() const { return cell != &result->total && (cell->pictureChange || result->changedDraws > 1); }
};

}  // namespace framescope::advise
