#include "report/timing.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "measure/savings.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"

namespace framescope::report {
namespace {

using frame::Event;
using measure::Timing;
using measure::TimingMethod;

constexpr size_t kRowsRanked = 8;
constexpr size_t kBarColumns = 16;
/// As in "0.000123 to 0.000456".
constexpr size_t kIntervalColumns = 20;

const char* methodName(TimingMethod method) {
  if (method == TimingMethod::WallClock) return "wall-clock";
  return method == TimingMethod::InsidePasses ? "inside-passes" : "split-passes";
}

std::string rankedRow(const frame::Model& model, const Timing& timing, const Event& event) {
  const stats::Estimate& ms = *timing.events.at(event.id).ms;
  const double share = shareOfFrame(model, timing, ms.median / model.framesOrOne());
  const std::string start = fmt::format("{:>5} {:>9} {} {} {:>5}  ", event.id, msText(ms.median),
                                        styled(padToWidth(intervalText(ms), kIntervalColumns), Style::Dim),
                                        styled(barText(share, kBarColumns), Style::Cyan),
                                        timing.frameMs ? shareText(share, share < 0.0995 ? 1 : 0) : "");
  const size_t room = std::max<size_t>(terminalWidth(), displayWidth(start) + 24) - displayWidth(start);
  const std::string name = truncateToWidth(printable(model.nameOf(event)), room);
  std::string context = model.detailOf(event);
  if (event.pass) context = fmt::format("in {}: {}", model.nameOf(model.event(event.pass)), context);
  if (context.empty() || room < displayWidth(name) + 8) return start + name + "\n";
  return fmt::format("{}{}  {}\n", start, name,
                     styled(truncateToWidth(printable(context), room - displayWidth(name) - 2), Style::Dim));
}

std::string ranked(const frame::Model& model, const Timing& timing, std::string_view title, bool passes) {
  std::vector<const Event*> events;
  for (const Event& event : model.events()) {
    const bool wanted = passes ? event.kind == frame::EventKind::Pass : !event.isScope();
    if (wanted && timing.events.at(event.id).ms) events.push_back(&event);
  }
  if (events.empty()) return {};
  std::ranges::stable_sort(events, std::greater(),
                           [&](const Event* event) { return timing.events.at(event->id).ms->median; });
  std::string text =
      "\n" + styled(fmt::format("{:>5} {:>9} {:<45}{}", "event", "ms", "95% interval", title), Style::Bold) + "\n";
  for (size_t rank = 0; rank < std::min(events.size(), kRowsRanked); ++rank)
    text += rankedRow(model, timing, *events[rank]);
  if (events.size() > kRowsRanked)
    text += styled(fmt::format("{:61}and {} more\n", "", countText(events.size() - kRowsRanked)), Style::Dim);
  return text;
}

}  // namespace

results::HowTimed howTimed(const Timing& timing) {
  return {resultOf(timing.adapter), results::Basis::Measured, methodName(timing.method), timing.repeats, timing.notes,
          timing.clockStepNs};
}

results::FrameTime frameTime(const Timing& timing) {
  results::FrameTime time{.betweenSubmitsMs = resultOf(timing.betweenSubmitsMs)};
  (timing.method == TimingMethod::WallClock ? time.wallClockMs : time.ms) = resultOf(timing.frameMs);
  return time;
}

results::TimedEvent timedEvent(const frame::Model& model, const Timing& timing, const Event& event) {
  if (timing.repeats == 0) return {eventResult(model, event)};
  const auto& [ms, unmeasured, startMs, repeated, rough] = timing.events.at(event.id);
  return {eventResult(model, event), resultOf(ms), ms ? "" : unmeasured, startMs, rough, repeated > 1 ? repeated : 0};
}

results::Timing timingResult(const frame::Model& model, const Timing& timing) {
  results::Timing result{timing.repeats > 0 ? std::optional(howTimed(timing)) : std::nullopt, frameTime(timing)};
  for (const Event& event : model.events()) result.events.push_back(timedEvent(model, timing, event));
  return result;
}

std::vector<results::PipelineTime> pipelinesResult(const frame::Model& model, const Timing& timing) {
  std::vector<results::PipelineTime> pipelines;
  for (const auto& [event, count, ms] : measure::costsByPipeline(model, timing)) {
    const std::string_view label = model.label(model.pipeline(*event));
    pipelines.push_back({label.empty() ? model.nameOf(*event) : std::string(label), std::string(nameOf(event->kind)),
                         count, ms, event->id});
  }
  return pipelines;
}

results::Replays replaysResult(const frame::ReplayTotals& totals) {
  return {totals.count, totals.gpuMs, totals.wallMs()};
}

std::string timingHeadline(const frame::Model& model, const Timing& timing) {
  const std::string_view kind = timing.method == TimingMethod::WallClock ? "Wall-clock time" : "GPU time";
  const std::string frames = model.frames() > 1 ? counted(model.frames(), "frame") : "the frame";
  const std::string_view absent =
      model.events().empty() ? "none, since it holds no GPU work" : "too short for the GPU's clock";
  std::string text = styled(
      fmt::format("{} of {}: {}", kind, frames, timing.frameMs ? estimateText(*timing.frameMs) : absent), Style::Bold);
  text += fmt::format("\nMeasured on {}; median of {}, with its 95% interval.\n", printable(timing.adapter.name()),
                      counted(timing.repeats, "replay"));
  for (const std::string& note : timing.notes) text += note + "\n";
  return text;
}

std::string timingTree(const frame::Model& model, const Timing& timing) {
  if (timing.method == TimingMethod::WallClock || model.events().empty()) return {};
  std::string text = "\n" + styled(fmt::format("{:>5} {:>9} {}", "event", "ms", "95% interval"), Style::Bold) + "\n";
  for (const Event& event : model.events()) {
    const measure::EventTiming& time = timing.events.at(event.id);
    text += fmt::format("{:>5} {:>9} {} {}{}\n", event.id, time.ms ? msText(time.ms->median) : "-",
                        styled(padToWidth(time.ms ? intervalText(*time.ms) : "", kIntervalColumns), Style::Dim),
                        eventLine(model, event), time.ms ? "" : "  (" + time.unmeasured + ")");
  }
  return text;
}

std::string timingRanking(const frame::Model& model, const Timing& timing) {
  return ranked(model, timing, "Passes", true) + ranked(model, timing, "Draws, dispatches and copies", false);
}

std::string pipelinesText(std::span<const results::PipelineTime> pipelines) {
  constexpr size_t kPipelinesListed = 8, kColumns = 16;
  if (std::ranges::all_of(pipelines, [](const results::PipelineTime& each) { return each.count == 1; })) return "";
  double totalMs = 0;
  for (const results::PipelineTime& each : pipelines) totalMs += each.ms;
  std::string text = "\n" + styled("Summed by pipeline", Style::Bold) + "\n";
  for (const results::PipelineTime& each : pipelines.first(std::min(pipelines.size(), kPipelinesListed))) {
    text += fmt::format("{:>5} {:>9} ms {} {:>4} {}, {}\n", each.event, msText(each.ms),
                        barText(each.ms / totalMs, kColumns), shareText(each.ms / totalMs, 0),
                        truncateToWidth(printable(each.name), 50), counted(each.count, each.kind));
  }
  return text;
}

}  // namespace framescope::report
