#pragma once

#include "measure/analysis.hpp"
#include "results/results.hpp"

namespace framescope::report {

/// The sentence that marks an analysis which was cut short; else empty.
std::string partialText(const measure::Analysis& analysis);
/// The same as a heading for a terminal.
std::string partialHeading(const measure::Analysis& analysis);

/// Notes on what was left out, and on noise.
std::vector<std::string> analysisNotes(const measure::Analysis& analysis);

/// What `time` gives, with the experiments added. Of the draws and dispatches, it has only the `mostEvents` costliest.
results::Analysis analysisResult(const frame::Model& model, const measure::Timing& timing,
                                 const measure::Analysis& analysis, size_t mostEvents = SIZE_MAX);

/// Each experiment's saving beside its price, then the costliest draws by experiments.
std::string analysisTables(const frame::Model& model, const measure::Timing& timing, const measure::Analysis& analysis,
                           size_t mostRows);

}  // namespace framescope::report
