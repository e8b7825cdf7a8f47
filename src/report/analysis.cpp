#include "report/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/bound.hpp"
#include "measure/savings.hpp"
#include "report/figures.hpp"
#include "report/timing.hpp"

namespace framescope::report {
namespace {

using measure::Analysis;
using measure::Cell;
using measure::ExperimentResult;
using measure::Timing;

/// Every sample of every cell would make the output of a large frame hundreds of megabytes.
constexpr size_t kEventsWithValues = 100;
constexpr size_t kNameColumns = 22;

results::Samples samplesOf(const std::vector<double>& times, bool withValues) {
  const stats::Estimate ms = stats::estimate(times);
  results::Samples samples{ms.count, ms.min, ms.median, ms.mean, ms.max};
  for (const double time : withValues ? std::span(times) : std::span<const double>())
    samples.values.push_back(std::round(time * 1e6) / 1e6);
  return samples;
}

results::Cell cellResult(const Timing& timing, const Cell& cell, std::span<const EventId> events, bool withValues) {
  if (!cell.ratio) return {.skipped = cell.skipped, .work = cell.work};
  return {.measuredCell = {{resultOf(*cell.ratio),
                            cell.ratio->significant,
                            cell.ratio->p,
                            cell.changed,
                            resultOf(savedMs(timing, cell, events)),
                            {samplesOf(cell.pairs.baseline, withValues), samplesOf(cell.pairs.variant, withValues)}}},
          .work = cell.work,
          .picture = resultOf(cell.pictureChange)};
}

results::AnalysedEvent analysedEvent(const frame::Model& model, const Timing& timing, const Analysis& analysis,
                                     const frame::Event& event, bool withValues) {
  results::AnalysedEvent entry{timedEvent(model, timing, event)};
  if (event.isWork()) {
    entry.hot = isHot(model, timing, event);
    entry.bound = nameOf(boundOf(analysis, event));
  }
  if (const auto found = analysis.counters.find(event.id); found != analysis.counters.end()) {
    const auto& [vertices, primitives, fragments, pixels, samplesPassed, triangles] = found->second;
    entry.counters = {results::Basis::Counted,           vertices, primitives, fragments, pixels, samplesPassed,
                      measure::overdrawOf(found->second)};
  }
  if (!event.isWork() && !model.isRenderPass(event)) return entry;
  auto& variants = entry.variants.emplace();
  for (const ExperimentResult& result : analysis.results) {
    const auto cell = result.cells.find(event.id);
    variants[result.experiment->name] = cell == result.cells.end()
                                            ? results::Cell{.skipped = "is a dispatch"}
                                            : cellResult(timing, cell->second, {&event.id, 1}, withValues);
  }
  return entry;
}

std::string cellText(const Cell& cell) {
  if (!cell.ratio) return styled(fmt::format("{:>6} ", "-"), Style::Dim);
  const std::string text =
      fmt::format("{:>+5.0f}%{}", std::round(100 * (cell.ratio->value - 1)) + 0.0, cell.ratio->significant ? '*' : ' ');
  return styled(text, !cell.ratio->significant ? Style::Dim : cell.faster() ? Style::Green : Style::Red);
}

std::string experimentsTable(const Timing& timing, const Analysis& analysis) {
  std::string text =
      "\n" +
      styled(fmt::format("   {:<19}{:>7} {:>9}  {:<24}{}", "Experiment", "time", "ms saved", "95% interval", "price"),
             Style::Bold) +
      "\n";
  char letter = 'A';
  for (const ExperimentResult& result : analysis.results) {
    text += fmt::format("{}  {:<19}", result.total.ratio ? letter++ : ' ', result.experiment->name);
    const auto saved = savedMs(timing, result.total, result.totalOf);
    if (!saved) {
      const std::string price =
          result.pictureChange ? "; " + printable(advise::pictureText(*result.pictureChange)) : "";
      text +=
          styled(result.total.ratio ? "" : " skipped: " + printable(result.total.skipped) + price, Style::Dim) + "\n";
      continue;
    }
    text += fmt::format("{} {:>9}  {:<24}{}\n", cellText(result.total), msText(saved->value),
                        msText(saved->low) + " to " + msText(saved->high),
                        printable(advise::priceText(result.pictureChange, result.unseen)));
  }
  return text;
}

}  // namespace

std::string partialText(const Analysis& analysis) {
  if (!analysis.stopped) return "";
  const bool interrupted = analysis.stopped->status() == ExitStatus::Interrupted;
  return fmt::format(
      "This result is partial: it holds only what had been measured when {}.",
      interrupted ? "it was interrupted" : fmt::format("the GPU was lost ({})", analysis.stopped->what()));
}

std::string partialHeading(const Analysis& analysis) {
  return analysis.stopped ? styled(printable(partialText(analysis)), Style::Yellow) + "\n" : "";
}

std::vector<std::string> analysisNotes(const Analysis& analysis) {
  std::vector<std::string> notes = analysis.notes;
  if (analysis.stopped) notes.insert(notes.begin(), partialText(analysis));
  std::ranges::move(noiseNotes(analysis.noise), std::back_inserter(notes));
  return notes;
}

results::Analysis analysisResult(const frame::Model& model, const Timing& timing, const Analysis& analysis,
                                 size_t mostEvents) {
  results::Analysis whole{howTimed(timing), frameTime(timing),     analysis.seconds,
                          analysis.settled, partialText(analysis), resultOf(analysis.noise)};
  std::ranges::move(analysisNotes(analysis), std::back_inserter(whole.howTimed.notes));
  for (const ExperimentResult& result : analysis.results) {
    results::Cell& cell = whole.experiments[result.experiment->name] =
        cellResult(timing, result.total, result.totalOf, true);
    cell.picture = resultOf(result.pictureChange);
    cell.noPicture = result.unseen;
    cell.error = result.refusal;
  }
  std::unordered_map<EventId, size_t> ranks;
  for (const frame::Event* event : costliestWork(model, timing)) ranks.emplace(event->id, ranks.size());
  for (const frame::Event& event : model.events()) {
    const size_t rank = event.isWork() ? ranks[event.id] : 0;
    if (rank < mostEvents)
      whole.events.push_back(analysedEvent(model, timing, analysis, event, rank < kEventsWithValues));
  }
  return whole;
}

std::string analysisTables(const frame::Model& model, const Timing& timing, const Analysis& analysis, size_t mostRows) {
  const std::vector<const frame::Event*> work = costliestWork(model, timing);
  if (work.empty()) return {};
  std::string head = fmt::format("{:>5} {:<{}}{:>9} {:<9}", "event", "", kNameColumns, "ms", "bound");
  std::vector<const ExperimentResult*> columns;
  for (const ExperimentResult& result : analysis.results) {
    if (!result.total.ratio) continue;
    head += fmt::format("{:>6} ", static_cast<char>('A' + columns.size()));
    columns.push_back(&result);
  }
  std::string text = experimentsTable(timing, analysis) + "\n" + styled(head, Style::Bold) + "\n";
  for (const frame::Event* event : std::span(work).first(std::min(mostRows, work.size()))) {
    const double ms = medianMs(timing, event->id);
    const std::string name = padToWidth(truncateToWidth(printable(model.nameOf(*event)), kNameColumns), kNameColumns);
    text +=
        fmt::format("{:>5} {}{:>9} {:<9}", event->id, isHot(model, timing, *event) ? styled(name, Style::Bold) : name,
                    ms > 0 ? msText(ms) : "-", nameOf(boundOf(analysis, *event)));
    for (const ExperimentResult* result : columns)
      text += cellText(event->kind == frame::EventKind::Draw ? result->cells.at(event->id) : Cell{});
    text += "\n";
  }
  if (work.size() > mostRows)
    text += styled(fmt::format("      and {} more; --top lists more\n", countText(work.size() - mostRows)), Style::Dim);
  return text + styled("* significant, with false discoveries held to 5% over the table. - skipped; --json says why.\n",
                       Style::Dim);
}

}  // namespace framescope::report
