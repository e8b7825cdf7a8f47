#pragma once

#include <functional>

#include "frame/habits.hpp"
#include "measure/analysis.hpp"
#include "measure/first_nan.hpp"
#include "native/isa/machine_code.hpp"
#include "results/results.hpp"
#include "timeline/page.hpp"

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
  /// The running page that the frame is of, if it was watched.
  const timeline::Page* page = nullptr;
  const measure::FirstNan* nan = nullptr;
};

/// They hold the page's labels as they are.
struct Words {
  /// One sentence, with its figures.
  std::string text;
  /// Further evidence and what to do, a line each.
  std::vector<std::string> details;
};

/// The figures behind a finding: any struct of its rule's that has `Words words(const Facts&) const` or, if it is about
/// the running page, `Words words() const`.
class Evidence {
 public:
  template <typename Figures>
  requires requires(const Figures& figures, const Facts& facts) { figures.words(facts).text; }
  Evidence(Figures figures)
      : wordsFor([held = std::move(figures)](const Facts* facts) { return held.words(*facts); }) {}

  template <typename Figures>
  requires requires(const Figures& figures) { figures.words().text; }
  Evidence(Figures figures) : wordsFor([held = std::move(figures)](const Facts*) { return held.words(); }) {}

  /// The facts are null where there is no frame.
  std::function<Words(const Facts*)> wordsFor;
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
  /// The share of the picture that the change visibly alters.
  double damage = 0;
  /// It is counted, and says why its event is slow on any GPU.
  bool isCause = false;
  /// It comes from watching the page, and not from its captured frame.
  bool ofPage = false;
  /// It rests on the running page's GPU times.
  bool isGpuTime = false;
  /// It will soon end the page.
  bool isUrgent = false;
  /// Of the page's frame interval.
  std::optional<double> givesBackMs;
  /// Time that is plainly wasted, whether or not it limits the page.
  double costMs = 0;
  /// How many hitches it stands for.
  double count = 1;
  /// Acting on it would not make this page noticeably faster here.
  bool minor = false;
  /// If a rule leaves it out, it is that of the event or else of the object.
  std::optional<timeline::Place> source;
  ObjectId object = ObjectId::None;
};

using Findings = std::vector<Finding>;

/// What all the rules find, ranked as ranking.hpp says; equals are in the order of rules.inc.
Findings findingsOf(const Facts& facts);
/// The same for a page with no captured frame.
Findings findingsOf(const timeline::Page& page);

}  // namespace framescope::advise
