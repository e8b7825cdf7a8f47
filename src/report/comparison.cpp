#include "report/comparison.hpp"

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "report/changed_events.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"
#include "report/significance.hpp"

namespace framescope::report {
namespace {

using frame::EventMatch;
using frame::OpenCapture;
using measure::ComparedTime;
using measure::Comparison;

using ComparedCounts = results::ByName<results::ComparedCount>;

results::ComparedTime timeResult(EventMatch match, const ComparedTime& time) {
  if (match.a && match.b && !time.ratio)
    return {.significant = false,
            .unmeasured =
                time.pairs.size() == 0 ? "the GPU gave no timestamps for it" : "it is too short for the GPU's clock"};
  results::ComparedTime result;
  if (time.ratio) result = {resultOf(*time.ratio), time.ratio->significant, time.ratio->p};
  if (match.a && time.pairs.size() > 0) result.msA = resultOf(stats::estimate(time.pairs.baseline));
  if (match.b && time.pairs.size() > 0) result.msB = resultOf(stats::estimate(time.pairs.variant));
  return result;
}

template <typename Figures>
void addSideBySide(ComparedCounts& compared, const Figures& a, const Figures& b,
                   std::initializer_list<std::pair<const char*, uint64_t Figures::*>> members) {
  for (const auto& [name, member] : members) compared[name] = {a.*member, b.*member};
}

/// The counts, and the memory.
std::pair<ComparedCounts, ComparedCounts> comparedFigures(const OpenCapture& a, const OpenCapture& b,
                                                          const Comparison& comparison) {
  using frame::Workload, results::Counts, results::Memory;
  const results::Info infoA = a.info(), infoB = b.info();
  ComparedCounts counts, memory;
  addSideBySide(counts, infoA.counts, infoB.counts,
                {{"passes", &Counts::passes},
                 {"draws", &Counts::draws},
                 {"dispatches", &Counts::dispatches},
                 {"copies", &Counts::copies},
                 {"submits", &Counts::submits},
                 {"uploads", &Counts::uploads},
                 {"uploadBytes", &Counts::uploadBytes},
                 {"calls", &Counts::calls}});
  addSideBySide(counts, comparison.workA, comparison.workB,
                {{"vertices", &Workload::vertices},
                 {"triangles", &Workload::triangles},
                 {"lines", &Workload::lines},
                 {"points", &Workload::points},
                 {"workgroups", &Workload::workgroups}});
  addSideBySide(memory, infoA.memory, infoB.memory,
                {{"bufferBytes", &Memory::bufferBytes},
                 {"textureBytes", &Memory::textureBytes},
                 {"totalBytes", &Memory::totalBytes}});
  return {counts, memory};
}

std::vector<std::string> comparisonNotes(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::vector<std::string> notes = noiseNotes(comparison.noise);
  if (const auto& ratio = comparison.frame.ratio; ratio && !ratio->significant)
    notes.insert(notes.begin(), whyNotSignificant(*ratio));
  if (comparison.workA.uncounted + comparison.workB.uncounted > 0) {
    notes.push_back(
        fmt::format("The counts leave out the size of {} in A and {} in B, which the GPU reads from buffers.",
                    counted(comparison.workA.uncounted, "event"), countText(comparison.workB.uncounted)));
  }
  if (std::string text = differenceText(a.metadata().conditions, b.metadata().conditions); !text.empty())
    notes.push_back(std::move(text));
  if (a.metadata().api != b.metadata().api) {
    const bool fromWebGl = a.metadata().api == "webgl";
    notes.push_back(fmt::format(
        "A is {} and B is {}, so only whole frames are compared. This is GPU time, without the page's script.",
        fromWebGl ? "WebGL" : "WebGPU", fromWebGl ? "WebGPU" : "WebGL"));
  }
  if (comparison.wallClock)
    notes.emplace_back("The adapter has no timestamp queries, so only whole frames are compared, by the wall clock.");
  if (a.model().frames() != b.model().frames()) {
    notes.push_back(fmt::format("A holds {} and B {}. The frame's time is for one frame; counts are for all.",
                                counted(a.model().frames(), "frame"), b.model().frames()));
  }
  return notes;
}

double medianOf(const std::vector<double>& times) { return times.empty() ? 0 : stats::estimate(times).median; }

std::string frameHeadline(const Comparison& comparison) {
  const auto& [pairs, ratio] = comparison.frame;
  if (!ratio)
    return styled("The frames' times cannot be compared: one holds no GPU work that the clock can see.", Style::Bold) +
           "\n";
  const std::string_view verdict = !ratio->significant ? "No significant change in time"
                                   : ratio->value < 1  ? "B is faster"
                                                       : "B is slower";
  return fmt::format("{}: {}\nA takes {} ms a frame and B {} ms. Measured on {}, in {}, with a 95% interval.\n",
                     styled(verdict, Style::Bold), changeText(*ratio), msText(medianOf(pairs.baseline)),
                     msText(medianOf(pairs.variant)), printable(comparison.adapter.name()),
                     counted(pairs.size(), "interleaved pair"));
}

std::string changedFigures(std::string_view title, const ComparedCounts& figures) {
  std::string text;
  for (const auto& [name, figure] : figures) {
    if (figure.a == figure.b) continue;
    const bool bytes = name.ends_with("Bytes");
    const auto value = bytes ? sizeText : countText;
    text += fmt::format("{}{} {} to {}", text.empty() ? "" : "; ",
                        bytes ? name.substr(0, name.size() - 5) + " size" : name, value(figure.a), value(figure.b));
  }
  return fmt::format("{} {}\n", styled(padToWidth(title, 8), Style::Dim), text.empty() ? "the same" : text);
}

}  // namespace

results::Comparison comparisonResult(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  results::Comparison result{.comparedTime = timeResult({1, 1}, comparison.frame),
                             .identical = comparison.identical,
                             .picture = resultOf(comparison.picture),
                             .adapter = resultOf(comparison.adapter),
                             .basis = results::Basis::Measured,
                             .method = comparison.wallClock ? "wall-clock" : "timestamps",
                             .settled = comparison.settled,
                             .noise = resultOf(comparison.noise),
                             .notes = comparisonNotes(a, b, comparison)};
  std::tie(result.counts, result.memory) = comparedFigures(a, b, comparison);
  for (const auto& [match, time] : comparison.events) {
    const frame::Model& model = (match.b ? b : a).model();
    result.events.push_back({eventResult(model, model.event(match.b ? match.b : match.a)),
                             !match.a   ? "added"
                             : !match.b ? "removed"
                                        : "matched",
                             match.a, match.b, timeResult(match, time)});
  }
  for (const auto& [inA, inB] : comparison.unpaired) {
    if (!inA.empty() && !inB.empty()) result.replaced.push_back({inA, inB});
  }
  return result;
}

std::string comparisonText(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::string text = frameHeadline(comparison);
  for (const std::string& note : comparisonNotes(a, b, comparison)) text += printable(note) + "\n";
  text += (a.metadata().api == b.metadata().api ? changedEventsText(a.model(), b.model(), comparison) : "") + "\n";
  const auto [counts, memory] = comparedFigures(a, b, comparison);
  text += changedFigures("counts", counts) + changedFigures("memory", memory);
  std::string output = comparison.identical ? "identical" : "different";
  if (const auto& picture = comparison.picture; picture && !picture->identical) {
    output += fmt::format("{}: {} of pixels differ, by up to {} levels of 255; {}", picture->resized ? " in size" : "",
                          shareText(picture->differing, 2), picture->maxError, advise::pictureText(*picture));
  }
  return text +
         fmt::format("{} {}\n", styled(padToWidth(comparison.picture ? "picture" : "results", 8), Style::Dim), output);
}

}  // namespace framescope::report
