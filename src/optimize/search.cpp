#include "optimize/search.hpp"

#include <algorithm>
#include <list>

#include "base/units.hpp"
#include "frame/unread.hpp"

namespace framescope::optimize {
namespace {

/// A search that went right up to the limits would fail them on the next frame.
constexpr double kShareOfLimits = 0.85;
/// Of the budget, by when each step is to be over.
constexpr double kAloneUntil = 0.55, kCombinedUntil = 0.8, kPrunedUntil = 0.87;
/// A smaller saving is not worth a patch, and can come from where a resource lies in memory.
constexpr double kLeastWin = 0.03;

class Searcher {
 public:
  Searcher(frame::Backend& backend, const SearchRequest& request, const Deadline& deadline, Progress& progress)
      : backend_(backend),
        request_(request),
        model_(request.frames[0]->model()),
        deadline_(deadline),
        progress_(progress),
        races_(backend, model_, request.seed) {}

  Found run() {
    try {
      propose();
      tryAlone();
      combine(false);
      verify();
      prune();
      timeAfresh();
    } catch (const Error& error) {
      if (!frame::stopsMeasuring(error)) throw;
      found_.stopped = error;
    }
    return std::move(found_);
  }

 private:
  struct Check {
    View view;
    /// Such as "in frame 120".
    std::string name;
    bool raisesUniforms = false;
    bool isHeldOut = false;
  };

  View& first() { return checks_.front().view; }
  measure::Contender& baseline() {
    if (!baseline_) baseline_ = races_.enter(*first().apply({}));
    return *baseline_;
  }
  bool isPast(double share) const { return deadline_.elapsed() > share * deadline_.seconds(); }
  Deadline until(double share) const { return backend_.deadline(share * deadline_.seconds() - deadline_.elapsed()); }
  const Option& optionOf(size_t candidate, size_t option) const { return found_.candidates[candidate].options[option]; }

  Plan planOf(const Choice& choice, bool withoutExact = false) const {
    Plan plan;
    for (const auto& [candidate, option] : choice) {
      if (!withoutExact || !found_.candidates[candidate].alwaysSame) plan.add(optionOf(candidate, option));
    }
    return plan;
  }

  void addCheck(const frame::OpenCapture& capture, bool isHeldOut) {
    checks_.push_back({View(backend_, capture, model_, request_.shaders),
                       fmt::format("in frame {}", capture.metadata().firstFrame), false, isHeldOut});
  }

  void propose() {
    const frame::OpenCapture& capture = *request_.frames[0];
    addCheck(capture, false);
    if (!first().reference().pictures.empty()) found_.original = first().reference().pictures[0];
    const frame::ResourceUses uses = capture.resourceUses();
    std::set<ObjectId> wanted = first().kept();
    wanted.insert(model_.finalTarget());
    Profile profile{capture, request_.timing, request_.shaders, unreadWork(model_, uses, wanted)};
    for (const ObjectId id : first().unrepeatable()) {
      for (const frame::ResourceUse& use : uses.of(id)) {
        if (!use.writes || !use.event || !model_.event(use.event).isWork() ||
            !profile.unrepeatable.insert(use.event).second)
          continue;
        found_.notes.push_back(
            fmt::format("Event {} is left alone, since {} differs between two runs of the unchanged frame.", use.event,
                        model_.nameOfResource(id)));
      }
    }
    found_.candidates = shaderCandidates(profile);
    std::ranges::move(frameCandidates(profile), std::back_inserter(found_.candidates));
    std::ranges::stable_sort(found_.candidates, std::greater(), &Candidate::promise);
  }

  /// The further checks are opened only once there is something to check.
  void openChecks() {
    if (std::exchange(checksAreOpen_, true)) return;
    try {
      if (ShaderEdits raised = zeroUniformsRaised(request_.shaders); !raised.empty()) {
        View view(backend_, *request_.frames[0], model_, request_.shaders, std::move(raised));
        if (!std::ranges::equal(view.reference().pictures, first().reference().pictures, {}, &Image::rgba,
                                &Image::rgba))
          checks_.push_back({std::move(view), "once a uniform that is zero now is not", true});
      }
    } catch (const Error& error) {
      if (frame::stopsMeasuring(error)) throw;
      found_.notes.emplace_back("What a uniform hides by being zero could not be looked at.");
    }
    for (size_t index = 2; index < request_.frames.size(); index += 2) addCheck(*request_.frames[index], false);
  }

  /// The first frame's judgement, with the worst error of all and the first fault.
  Judgement judge(const Choice& choice, bool withHeldOut, double share = kShareOfLimits) {
    Judgement result = first().judge(planOf(choice), request_.standard, share);
    if (!result.fault.empty()) return result;
    openChecks();
    for (Check& check : checks_) {
      const Plan plan = planOf(choice, check.raisesUniforms);
      if (&check.view == &first() || (check.isHeldOut && !withHeldOut) || (plan.edits.empty() && plan.changes.empty()))
        continue;
      const Judgement other =
          check.view.judge(plan, request_.standard, check.isHeldOut || check.raisesUniforms ? 1 : share);
      if (!other.fault.empty()) return {fmt::format("{}, {}", check.name, other.fault)};
      if (!check.raisesUniforms && result.error && other.error) result.error = worseOf(*result.error, *other.error);
    }
    return result;
  }

  /// The boldest option below `end` that passes, added to `others`. Bolder ones are taken to show more.
  template <typename Judge>
  std::pair<size_t, Judgement> boldest(size_t candidate, size_t end, Choice others, bool expectsBoldest,
                                       const Judge& judgeChoice) {
    const auto attempt = [&](size_t option) {
      others[candidate] = option;
      return judgeChoice(others);
    };
    std::pair<size_t, Judgement> best{expectsBoldest ? end - 1 : 0, attempt(expectsBoldest ? end - 1 : 0)};
    if (best.second.fault.empty() == expectsBoldest) return best;
    for (size_t low = expectsBoldest ? 0 : 1, high = expectsBoldest ? end - 1 : end;
         low < high && !deadline_.passed();) {
      const size_t middle = (low + high) / 2;
      Judgement judgement = attempt(middle);
      (judgement.fault.empty() ? low : high) = judgement.fault.empty() ? middle + 1 : middle;
      if (judgement.fault.empty()) best = {middle, std::move(judgement)};
    }
    return best;
  }

  void note(const Choice& choice, const stats::Ratio& ratio, Judgement& judgement) {
    found_.points.push_back(
        {choice, ratio, judgement.error.value_or(results::PictureError{}), std::move(judgement.picture)});
  }

  void show(std::string_view doing) {
    progress_.update(fmt::format("{}; best so far {:.2f}×, at most {:.0f} s left", doing, 1 / found_.best.ratio.value,
                                 std::max(0.0, deadline_.left())));
  }

  void tryAlone() {
    progress_.stage("Trying changes alone");
    for (size_t index = 0; index < found_.candidates.size(); ++index) {
      const Candidate& candidate = found_.candidates[index];
      // With nothing found there is nothing to combine, and that time is free.
      if (isPast(paying_.empty() ? kCombinedUntil : kAloneUntil)) {
        const auto frame = first().apply(planOf({{index, 0}}));
        found_.untried += frame && frame->applies() ? 1 : 0;
        continue;
      }
      show(fmt::format("{} of {}", index + 1, found_.candidates.size()));
      auto [option, judgement] = boldest(index, candidate.options.size(), {}, false, [&](const Choice& choice) {
        return first().judge(planOf(choice), request_.standard, kShareOfLimits);
      });
      if (judgement.isIdle) continue;
      ++found_.tried;
      found_.rejections[index] = judgement.fault;
      if (!judgement.fault.empty()) continue;
      const stats::Ratio ratio = races_.screen(baseline(), *races_.enter(*judgement.frame, candidate.passes),
                                               candidate.passes, until(kCombinedUntil));
      note({{index, option}}, ratio, judgement);
      found_.rejections[index] = "it saves no time that can be measured";
      if (!pays(ratio)) continue;
      found_.rejections[index] = "there was no time to try it with the others";
      paying_.push_back(found_.points.back());
      if (ratio.value < found_.best.ratio.value) take(found_.points.back(), {{index, savingOf(ratio, 1)}});
    }
    std::ranges::stable_sort(paying_, {}, [](const Point& point) { return point.ratio.value; });
  }

  static bool pays(const stats::Ratio& ratio) { return ratio.high < 1 && ratio.value < 1 - kLeastGain; }
  static stats::Interval savingOf(const stats::Ratio& ratio, double of) {
    return {of * (1 - ratio.value), of * (1 - ratio.high), of * (1 - ratio.low)};
  }

  void take(Point point, std::map<size_t, stats::Interval> savings) {
    found_.best = std::move(point);
    found_.savings = std::move(savings);
  }

  /// Adds the changes that paid alone, the greatest first, each as boldly as the others leave room for.
  void combine(bool withHeldOut) {
    progress_.stage("Combining them");
    Point sum = Found().best;
    std::map<size_t, stats::Interval> savings;
    std::unique_ptr<measure::Contender> leader;
    for (const Point& alone : paying_) {
      const auto [index, strongest] = *alone.choice.begin();
      const auto clashes = [&, at = index, option = strongest](const auto& each) {
        return conflict(optionOf(each.first, each.second), optionOf(at, option));
      };
      if (!sum.choice.empty() && isPast(withHeldOut ? 1 : kCombinedUntil)) break;
      found_.rejections[index] = "a greater change edits the same code";
      if (std::ranges::any_of(sum.choice, clashes)) continue;
      show(counted(sum.choice.size(), "change"));
      auto [option, judgement] = boldest(index, strongest + 1, sum.choice, true,
                                         [&](const Choice& choice) { return judge(choice, withHeldOut); });
      found_.rejections[index] = sum.choice.empty() || judgement.fault.empty()
                                     ? judgement.fault
                                     : "with the greater changes, " + judgement.fault;
      if (!judgement.fault.empty()) continue;
      std::unique_ptr<measure::Contender> challenger = races_.enter(*judgement.frame);
      const stats::Ratio step = !leader && option == strongest
                                    ? alone.ratio
                                    : races_.screen(leader ? *leader : baseline(), *challenger,
                                                    found_.candidates[index].passes, until(kPrunedUntil));
      found_.rejections[index] = "it adds nothing to the greater changes";
      if (!pays(step)) continue;
      savings[index] = savingOf(step, sum.ratio.value);
      sum.choice[index] = option;
      sum.ratio = {{sum.ratio.value * step.value, sum.ratio.low * step.low, sum.ratio.high * step.high}};
      if (leader || option != strongest) note(sum.choice, sum.ratio, judgement);
      sum.error = judgement.error.value_or(results::PictureError{});
      sum.picture = leader || option != strongest ? found_.points.back().picture : alone.picture;
      leader = std::move(challenger);
      take(sum, savings);
    }
    take(sum, savings);
  }

  void verify() {
    if (found_.best.choice.empty() || request_.frames.size() < 2) return;
    progress_.stage("Checking other frames");
    for (size_t index = 1; index < request_.frames.size(); index += 2) addCheck(*request_.frames[index], true);
    const Judgement judgement = judge(found_.best.choice, true, 1);
    if (judgement.fault.empty()) {
      found_.best.error = judgement.error.value_or(found_.best.error);
      return;
    }
    found_.notes.push_back(
        fmt::format("The first winner failed its check: {}. The changes were chosen again with every frame, so none "
                    "was left as a fresh check.",
                    judgement.fault));
    take(Found().best, {});
    combine(true);
  }

  /// An early change may have nothing left to save once the later ones are in.
  void prune() {
    Point& best = found_.best;
    for (const auto& [index, option] : Choice(best.choice)) {
      // One that saved more than all the rest can save is still needed.
      double others = 0;
      for (const auto& [each, saving] : found_.savings) others += each == index ? 0 : saving.value;
      if (best.choice.size() < 2 || isPast(kPrunedUntil) || found_.savings[index].value > 4 * others) continue;
      Choice fewer = best.choice;
      fewer.erase(index);
      Judgement without = first().judge(planOf(fewer), request_.standard, 1);
      if (!without.fault.empty()) continue;
      const auto full = races_.enter(*first().apply(planOf(best.choice)));
      const stats::Ratio step =
          races_.screen(*races_.enter(*without.frame), *full, found_.candidates[index].passes, until(kPrunedUntil));
      if (step.value < 1 - kLeastGain / 2 || !(without = judge(fewer, true, 1)).fault.empty()) continue;
      best = {fewer, best.ratio, without.error.value_or(best.error), std::move(without.picture)};
      found_.savings.erase(index);
      found_.rejections[index] = "it adds nothing to the other changes";
    }
  }

  void timeAfresh() {
    Point& best = found_.best;
    if (best.choice.empty()) return;
    progress_.stage("Timing the winner");
    Choice patched = best.choice;
    std::erase_if(patched, [&](const auto& each) { return !request_.isInPatch(optionOf(each.first, each.second)); });
    const bool patchIsPart = !patched.empty() && patched != best.choice;
    // The patch must stand without the changes that it lacks.
    const Judgement part = patchIsPart ? judge(patched, true, 1) : Judgement{};
    const auto winner = races_.enter(*first().apply(planOf(best.choice)));
    const auto patch = part.frame && part.fault.empty() ? races_.enter(*part.frame) : nullptr;
    std::vector<measure::Contender*> variants{winner.get()};
    if (patch) variants.push_back(patch.get());
    constexpr double kMostSeconds = 8;
    const auto pairs =
        races_.measureAfresh(baseline(), variants, backend_.deadline(std::min(kMostSeconds, deadline_.left())));
    best.ratio = pairedRatio(pairs[0]).value_or(stats::Ratio{{1, 1, 1}});
    if (pairs[0].size() > 0) found_.frameMs = stats::estimate(pairs[0].baseline).median / model_.framesOrOne();
    if (patch || patched == best.choice) found_.ofPatch = pairedRatio(pairs.back());
    if (best.ratio.significant && best.ratio.value < 1 - kLeastWin) {
      for (const auto& [index, option] : best.choice) found_.rejections.erase(index);
      return;
    }
    for (const auto& [index, option] : best.choice)
      found_.rejections[index] = "timed afresh, it saves too little to be sure of";
    take(Found().best, {});
    found_.ofPatch.reset();
  }

  frame::Backend& backend_;
  const SearchRequest& request_;
  const frame::Model& model_;
  const Deadline& deadline_;
  Progress& progress_;
  Races races_;
  std::list<Check> checks_;
  bool checksAreOpen_ = false;
  std::unique_ptr<measure::Contender> baseline_;
  std::vector<Point> paying_;
  Found found_;
};

}  // namespace

Found search(frame::Backend& backend, const SearchRequest& request, const Deadline& deadline, Progress& progress) {
  return Searcher(backend, request, deadline, progress).run();
}

}  // namespace framescope::optimize
