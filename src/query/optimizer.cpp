#include "query/optimizer.hpp"

#include <cctype>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "report/figures.hpp"

namespace framescope::query {
namespace {

class OptimizationWords {
 public:
  OptimizationWords(const optimize::Found& found, optimize::Patcher& patcher) : found_(found), patcher_(patcher) {}

  static bool isInPatch(optimize::Patcher& patcher, const optimize::Option& option) {
    const optimize::Option* const one[] = {&option};
    return patcher.trace(one).has_value();
  }

  std::string textOf(size_t candidate, size_t option) const {
    return fmt::format("In {}, {}.", found_.candidates[candidate].where,
                       found_.candidates[candidate].options[option].text);
  }

  /// Of those changes that can be traced.
  optimize::FileEdits editsOf(const optimize::Choice& choice) const {
    std::vector<const optimize::Option*> options;
    for (const auto& [candidate, option] : choice) {
      const optimize::Option& each = found_.candidates[candidate].options[option];
      if (isInPatch(patcher_, each)) options.push_back(&each);
    }
    return patcher_.trace(options).value_or(optimize::FileEdits{});
  }

  std::vector<results::OptimizedChange> changes(double frameMs, bool hasPatch) const {
    double total = 0;
    for (const auto& [index, saving] : found_.savings) total += saving.value;
    std::vector<results::OptimizedChange> all;
    for (const auto& [index, option] : found_.best.choice) {
      const optimize::Candidate& candidate = found_.candidates[index];
      // The fresh timing says how much was saved, and the search's only how it is shared out.
      const double scale = frameMs * (1 - found_.best.ratio.value) / total;
      const stats::Interval saving = found_.savings.at(index);
      const bool inPatch = hasPatch && isInPatch(patcher_, candidate.options[option]);
      const std::string& needs = candidate.options[option].needs;
      all.push_back({candidate.kind,
                     textOf(index, option),
                     {scale * saving.value, scale * saving.low, scale * saving.high},
                     candidate.source,
                     inPatch,
                     inPatch ? "" : candidate.how + (needs.empty() ? "" : " " + needs)});
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const results::OptimizedChange& each) { return each.savedMs.median; });
    return all;
  }

  results::TriedPoint pointOf(const optimize::Point& point, bool isBest) const {
    results::TriedPoint result{point.ratio.value, point.error, isBest, {}, patcher_.diffOf(editsOf(point.choice))};
    for (const auto& [candidate, option] : point.choice) result.changes.push_back(textOf(candidate, option));
    return result;
  }

 private:
  const optimize::Found& found_;
  optimize::Patcher& patcher_;
};

/// It only says where to look, so a slow frame is run as few times as can be.
measure::Timing roughTiming(frame::Backend& backend, const frame::Model& model, Progress& progress) {
  constexpr double kSlowMs = 30, kSeconds = 0.5;
  const measure::Timing once = measure::timeEvents(backend, model, {.repeats = 1}, progress);
  return oneFrameMs(model, once) > kSlowMs ? once
                                           : measure::timeEvents(backend, model, {.mostSeconds = kSeconds}, progress);
}

std::string whatWasSeen(const std::vector<const frame::OpenCapture*>& frames) {
  std::vector<std::string> numbers;
  numbers.reserve(frames.size());
  for (const frame::OpenCapture* each : frames) numbers.push_back(std::to_string(each->metadata().firstFrame));
  if (frames.size() == 1)
    return fmt::format(
        "Only frame {} was seen. A change may show at another time or from another place; given the page, `optimize` "
        "checks later frames too.",
        numbers[0]);
  return fmt::format(
      "Frames {} were seen, with no input beyond the steps given. Other views, settings and later times were not.",
      fmt::join(numbers, ", "));
}

}  // namespace

Optimization::Optimization(frame::Backend& backend, const std::vector<const frame::OpenCapture*>& frames,
                           const optimize::Standard& standard, const std::filesystem::path& root, double seconds,
                           Progress& progress) {
  const Deadline deadline = backend.deadline(seconds);
  const frame::Model& model = frames[0]->model();
  const auto held = backend.hold(model);
  const measure::Timing timing = roughTiming(backend, model, progress);
  const optimize::ShaderTexts shaders(model);
  optimize::Patcher patcher(model, shaders, root);
  const auto isInPatch = [&](const optimize::Option& option) { return OptimizationWords::isInPatch(patcher, option); };
  optimize::Found found = optimize::search(backend, {frames, timing, shaders, standard, isInPatch}, deadline, progress);
  stopped = found.stopped;
  if (stopped) finishDespiteInterrupt();

  const OptimizationWords words(found, patcher);
  const optimize::Point& best = found.best;
  const double frameMs = found.frameMs.value_or(oneFrameMs(model, timing));
  // A patch that is only a part of the winner, and was found not to stand alone, has no ratio.
  const optimize::FileEdits edits = found.ofPatch || stopped ? words.editsOf(best.choice) : optimize::FileEdits{};
  result = {.ratio = best.ratio.value,
            .low = best.ratio.low,
            .high = best.ratio.high,
            .significant = best.ratio.significant && !stopped,
            .basis = results::Basis::Measured,
            .quality = std::string(nameOf(standard.quality)),
            .adapter = report::resultOf(backend.adapter()),
            .frameMs = frameMs,
            .picture = best.error,
            .changes = words.changes(frameMs, !edits.empty()),
            .seen = whatWasSeen(frames),
            .tried = found.tried,
            .untried = found.untried,
            .notes = found.notes,
            .seconds = deadline.elapsed()};
  if (!edits.empty())
    result.patch = {
        .diff = patcher.diffOf(edits), .root = pathText(patcher.root()), .predicted = report::resultOf(found.ofPatch)};
  for (const auto& [file, own] : edits) patchedFiles[patcher.root() / file] = patcher.patchedText(file, own);
  for (size_t index = 0; index < frames.size(); ++index)
    (index % 2 == 0 ? result.searchedFrames : result.checkedFrames).push_back(frames[index]->metadata().firstFrame);
  for (const auto& [index, reason] : found.rejections) {
    if (!best.choice.contains(index))
      result.rejected.push_back({found.candidates[index].kind, words.textOf(index, 0), reason});
  }
  if (stopped)
    result.partial =
        "The search was stopped. This is its best so far, which has been neither checked on the other frames nor timed "
        "afresh.";
  std::erase_if(found.points, [&](const optimize::Point& point) { return point.choice == best.choice; });
  if (!best.choice.empty()) found.points.push_back(best);
  for (optimize::Point& point : found.points) {
    result.points.push_back(words.pointOf(point, point.choice == best.choice));
    pictures.push_back(std::move(point.picture));
  }
  original = std::move(found.original);
  optimized = best.choice.empty() ? original : best.picture;
}

}  // namespace framescope::query
