#pragma once

#include <functional>

#include "frame/habits.hpp"
#include "measure/analysis.hpp"
#include "native/isa/machine_code.hpp"
#include "results/results.hpp"

// A rule judges typed facts and gives typed findings. Those are put into words only when a report asks.
namespace framescope::advise {

using results::Basis;

/// All that is known of a frame. What was not gathered or measured is empty.
struct Facts {
  static inline const measure::Timing kUntimed;
  static inline const measure::Analysis kUnanalysed;

  const frame::Model& model;
  frame::Habits habits;
  const measure::Timing& timing = kUntimed;
  const measure::Analysis& analysis = kUnanalysed;
  /// The costliest first.
  std::span<const frame::ShaderProfile> shaders;
  std::span<const native::MachineCode> machineCode;
};

/// They hold the page's labels as they are.
struct Words {
  /// One sentence, with its figures.
  std::string text;
  /// Further evidence and what to do, a line each.
  std::vector<std::string> details;
};

/// The figures behind a finding: any struct of its rule's that has `Words words(const Facts&) const`.
class Evidence {
 public:
  template <typename Figures>
  requires requires(const Figures& figures, const Facts& facts) { figures.words(facts).text; }
  Evidence(Figures figures) : wordsFor([held = std::move(figures)](const Facts& facts) { return held.words(facts); }) {}

  std::function<Words(const Facts&)> wordsFor;
};

/// Something that a developer can act on.
struct Finding {
  /// Such as "hot-draw". docs/analysis.md lists them.
  std::string_view kind;
  /// The first leads. A later rule may add more, which become details.
  std::vector<Evidence> evidence;
  /// The event that it is about, or 0.
  EventId event = 0;
  Basis basis = Basis::Counted;
  /// The page is wrong, and not only slow.
  bool isError = false;
  /// The experiment that the saving comes from.
  std::string_view experiment;
  /// In one frame.
  std::optional<stats::Interval> savedMs;
  /// Whether that is only a ceiling, since no change was tried that would keep the picture.
  bool atMost = false;
};

using Findings = std::vector<Finding>;

/// What all the rules find, ranked: errors, then by the time saved, then in the order of rules.inc.
Findings findingsOf(const Facts& facts);

}  // namespace framescope::advise
