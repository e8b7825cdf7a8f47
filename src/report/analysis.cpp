#include "report/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/units.hpp"
#include "measure/bound.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/timing.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {
namespace {

using measure::Analysis;
using measure::Cell;
using measure::ExperimentResult;
using measure::Timing;

/// Every sample of every cell would make the output of a large frame hundreds of megabytes.
constexpr size_t kEventsWithValues = 100;
constexpr size_t kNameColumns = 22;

Json samplesJson(const std::vector<double>& times, bool withValues) {
  const stats::Estimate ms = stats::estimate(times);
  Json json{{"count", ms.count}, {"min", ms.min}, {"median", ms.median}, {"mean", ms.mean}, {"max", ms.max}};
  if (!withValues) return json;
  for (const double time : times) json["values"].push_back(std::round(time * 1e6) / 1e6);
  return json;
}

Json cellJson(const Timing& timing, const Cell& cell, std::span<const EventId> events, bool withValues) {
  Json json = cell.ratio ? ratioJson(*cell.ratio) : Json{{"skipped", cell.skipped}};
  if (cell.work) json["work"] = *cell.work;
  if (!cell.ratio) return json;
  if (cell.pictureChange) json["picture"] = pictureJson(*cell.pictureChange);
  if (!cell.changed.empty()) json["changed"] = cell.changed;
  if (const auto saved = savedMs(timing, cell, events)) json["savedMs"] = intervalJson(*saved);
  json["samples"] = {{"baseline", samplesJson(cell.pairs.baseline, withValues)},
                     {"variant", samplesJson(cell.pairs.variant, withValues)}};
  return json;
}

Json countersJson(const frame::DrawCounters& counters) {
  Json json{{"basis", "counted"}, {"vertices", counters.vertices}, {"primitives", counters.primitives}};
  if (counters.fragments) json["fragments"] = *counters.fragments;
  if (counters.pixels) json["pixels"] = *counters.pixels;
  if (counters.samplesPassed) json["samplesPassed"] = *counters.samplesPassed;
  if (const auto overdraw = overdrawOf(counters)) json["overdraw"] = *overdraw;
  return json;
}

Json variantsJson(const Timing& timing, const Analysis& analysis, const frame::Event& event, bool withValues) {
  Json variants = Json::object();
  for (const ExperimentResult& result : analysis.results) {
    const auto cell = result.cells.find(event.id);
    variants[std::string(result.experiment->name)] = cell == result.cells.end()
                                                         ? Json{{"skipped", "is a dispatch"}}
                                                         : cellJson(timing, cell->second, {&event.id, 1}, withValues);
  }
  return variants;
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
      const std::string price = result.pictureChange ? "; " + printable(pictureText(*result.pictureChange)) : "";
      text +=
          styled(result.total.ratio ? "" : " skipped: " + printable(result.total.skipped) + price, Style::Dim) + "\n";
      continue;
    }
    text += fmt::format("{} {:>9}  {:<24}{}\n", cellText(result.total), msText(saved->value),
                        msText(saved->low) + " to " + msText(saved->high),
                        printable(priceText(result.pictureChange, result.unseen)));
  }
  return text;
}

}  // namespace

std::optional<stats::Interval> savedMs(const Timing& timing, const Cell& cell, std::span<const EventId> events) {
  stats::Interval ms;
  for (const EventId event : events) {
    const stats::Estimate time = timing.events.at(event).ms.value_or(stats::Estimate{});
    ms = {ms.value + time.median, ms.low + time.low, ms.high + time.high};
  }
  if (!cell.ratio || ms.value == 0) return std::nullopt;
  // Events are timed in another replay than the frame, and can add up to more than it.
  const double scale = timing.frameMs ? std::min(1.0, timing.frameMs->median / ms.value) : 1;
  ms = {ms.value * scale, ms.low * scale, ms.high * scale};
  const stats::Ratio& ratio = *cell.ratio;
  const double part = 1 - ratio.value, saved = part * ms.value;
  const double less = std::abs(part) * (part > 0 ? ms.value - ms.low : ms.high - ms.value),
               more = std::abs(part) * (part > 0 ? ms.high - ms.value : ms.value - ms.low);
  return stats::Interval{saved, saved - std::hypot(less, (ratio.high - ratio.value) * ms.value),
                         saved + std::hypot(more, (ratio.value - ratio.low) * ms.value)};
}

std::string priceText(const std::optional<frame::PictureChange>& change, const std::string& unseen) {
  return change ? pictureText(*change) : unseen.empty() ? "" : "its picture is unknown, since " + unseen;
}

std::string partialText(const Analysis& analysis) {
  if (!analysis.stopped) return "";
  const bool interrupted = analysis.stopped->status() == ExitStatus::Interrupted;
  return fmt::format(
      "This result is partial: it holds only what had been measured when {}.",
      interrupted ? "it was interrupted" : fmt::format("the GPU was lost ({})", analysis.stopped->what()));
}

std::optional<double> overdrawOf(const frame::DrawCounters& counters) {
  if (!counters.fragments || !counters.pixels || *counters.pixels == 0) return std::nullopt;
  return static_cast<double>(*counters.fragments) / static_cast<double>(*counters.pixels);
}

std::vector<const frame::Event*> costliestWork(const webgpu::Model& model, const Timing& timing) {
  std::vector<const frame::Event*> work;
  for (const frame::Event& event : model.events()) {
    if (event.isWork()) work.push_back(&event);
  }
  std::ranges::stable_sort(work, std::greater(),
                           [&](const frame::Event* event) { return medianMs(timing, event->id); });
  return work;
}

std::vector<std::string> analysisNotes(const Analysis& analysis) {
  std::vector<std::string> notes = analysis.notes;
  if (analysis.stopped) notes.insert(notes.begin(), partialText(analysis));
  std::ranges::move(noiseNotes(analysis.noise), std::back_inserter(notes));
  return notes;
}

Json analysisJson(const webgpu::Model& model, const Timing& timing, const Analysis& analysis, size_t mostEvents) {
  Json json = timingJson(model, timing);
  std::unordered_map<EventId, size_t> ranks;
  for (const frame::Event* event : costliestWork(model, timing)) ranks.emplace(event->id, ranks.size());
  Json events = Json::array();
  for (size_t index = 0; index < model.events().size(); ++index) {
    const frame::Event& event = model.events()[index];
    const size_t rank = event.isWork() ? ranks[event.id] : 0;
    if (rank >= mostEvents) continue;
    Json& entry = events.emplace_back(std::move(json["events"][index]));
    if (event.isWork()) {
      entry["hot"] = isHot(model, timing, event);
      entry["bound"] = nameOf(boundOf(analysis, event));
    }
    if (const auto counters = analysis.counters.find(event.id); counters != analysis.counters.end())
      entry["counters"] = countersJson(counters->second);
    if (event.isWork() || model.call(event).op == Op::beginRenderPass)
      entry["variants"] = variantsJson(timing, analysis, event, rank < kEventsWithValues);
  }
  json.erase("events");
  for (const std::string& note : analysisNotes(analysis)) json["notes"].push_back(note);
  json["seconds"] = analysis.seconds;
  json["settled"] = analysis.settled;
  if (analysis.stopped) json["partial"] = partialText(analysis);
  if (analysis.noise) json["noise"] = noiseJson(*analysis.noise);
  for (const ExperimentResult& result : analysis.results) {
    Json& entry = json["experiments"][std::string(result.experiment->name)] =
        cellJson(timing, result.total, result.totalOf, true);
    if (result.pictureChange) entry["picture"] = pictureJson(*result.pictureChange);
    if (!result.unseen.empty()) entry["noPicture"] = result.unseen;
    if (!result.refusal.empty()) entry["error"] = result.refusal;
  }
  json["events"] = std::move(events);
  return json;
}

std::string analysisTables(const webgpu::Model& model, const Timing& timing, const Analysis& analysis,
                           size_t mostRows) {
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
