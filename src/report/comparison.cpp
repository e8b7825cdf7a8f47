#include "report/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/units.hpp"
#include "frame/describe.hpp"
#include "report/capture_info.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"

namespace framescope::report {
namespace {

using frame::EventMatch;
using frame::OpenCapture;
using measure::ComparedTime;
using measure::Comparison;

constexpr size_t kChangesListed = 20;

std::string_view statusOf(EventMatch match) { return !match.a ? "added" : !match.b ? "removed" : "matched"; }

void addTime(Json& json, EventMatch match, const ComparedTime& time) {
  if (time.ratio) {
    json.update(ratioJson(*time.ratio));
  } else if (match.a && match.b) {
    json["significant"] = false;
    json["unmeasured"] =
        time.pairs.size() == 0 ? "the GPU gave no timestamps for it" : "it is too short for the GPU's clock";
    return;
  }
  if (time.pairs.size() == 0) return;
  if (match.a) json["msA"] = estimateJson(stats::estimate(time.pairs.baseline));
  if (match.b) json["msB"] = estimateJson(stats::estimate(time.pairs.variant));
}

/// {name: {a, b}} for each figure in one section of `info`.
Json sideBySide(const Json& a, const Json& b) {
  Json json = Json::object();
  for (const auto& [name, value] : a.items()) json[name] = {{"a", value}, {"b", b[name]}};
  return json;
}

std::vector<std::string> comparisonNotes(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::vector<std::string> notes = noiseNotes(comparison.noise);
  if (comparison.wallClock)
    notes.emplace_back("The adapter has no timestamp queries, so only whole frames are compared, by the wall clock.");
  if (a.model().frames() != b.model().frames()) {
    notes.push_back(fmt::format("A holds {} and B {}. The frame's time is for one frame; counts are for all.",
                                counted(a.model().frames(), "frame"), b.model().frames()));
  }
  return notes;
}

double medianOf(const std::vector<double>& times) { return times.empty() ? 0 : stats::estimate(times).median; }

/// Such as "+12.0% (+9.1% to +14.8%)".
std::string changeText(const stats::Ratio& ratio) {
  const std::string text = fmt::format("{:+.1f}% ({:+.1f}% to {:+.1f}%)", 100 * (ratio.value - 1),
                                       100 * (ratio.low - 1), 100 * (ratio.high - 1));
  return ratio.significant ? styled(text, ratio.value < 1 ? Style::Green : Style::Red) : text;
}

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

std::string changedEvents(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::vector<std::pair<double, std::string>> rows;
  for (const auto& [match, time] : comparison.events) {
    if (match.a && match.b && !(time.ratio && time.ratio->significant)) continue;
    const frame::Model& model = (match.b ? b : a).model();
    const frame::Event& event = model.event(match.b ? match.b : match.a);
    const double before = match.a ? medianOf(time.pairs.baseline) : 0,
                 after = match.b ? medianOf(time.pairs.variant) : 0;
    const auto id = [](EventId each) { return each ? std::to_string(each) : "-"; };
    const auto ms = [](double each) { return each > 0 ? msText(each) : "-"; };
    rows.emplace_back(
        std::abs(after - before),
        fmt::format("{:>5} {:>5} {:>8} {:>8}  {} {} {}\n", id(match.a), id(match.b), ms(before), ms(after),
                    padToWidth(time.ratio ? changeText(*time.ratio) : std::string(statusOf(match)), 32),
                    nameOf(event.kind), printable(nameOf(model, event))));
  }
  if (rows.empty()) return comparison.wallClock ? "" : "\nNo pass or draw differs significantly.\n";
  std::ranges::stable_sort(rows, std::greater(), &std::pair<double, std::string>::first);
  std::string text =
      "\n" +
      styled(fmt::format("{:>5} {:>5} {:>8} {:>8}  {}", "in A", "in B", "ms in A", "ms in B", "change"), Style::Bold) +
      "\n";
  for (size_t rank = 0; rank < std::min(rows.size(), kChangesListed); ++rank) text += rows[rank].second;
  if (rows.size() > kChangesListed)
    text +=
        styled(fmt::format("and {} more, which --json lists\n", countText(rows.size() - kChangesListed)), Style::Dim);
  return text;
}

std::string changedFigures(std::string_view title, const Json& figures) {
  std::string text;
  for (const auto& [name, figure] : figures.items()) {
    if (figure["a"] == figure["b"]) continue;
    const bool bytes = name.ends_with("Bytes");
    const auto value = [&, &sides = figure](const char* side) {
      return bytes ? sizeText(sides[side]) : countText(sides[side]);
    };
    text += fmt::format("{}{} {} to {}", text.empty() ? "" : "; ",
                        bytes ? name.substr(0, name.size() - 5) + " size" : name, value("a"), value("b"));
  }
  return fmt::format("{} {}\n", styled(padToWidth(title, 8), Style::Dim), text.empty() ? "the same" : text);
}

}  // namespace

Json comparisonJson(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  Json json = Json::object();
  addTime(json, {1, 1}, comparison.frame);
  json["identical"] = comparison.identical;
  if (comparison.picture) json["picture"] = pictureJson(*comparison.picture);
  json["adapter"] = adapterJson(comparison.adapter);
  json["basis"] = "measured";
  json["method"] = comparison.wallClock ? "wall-clock" : "timestamps";
  json["settled"] = comparison.settled;
  if (comparison.noise) json["noise"] = noiseJson(*comparison.noise);
  json["notes"] = comparisonNotes(a, b, comparison);
  const Json infoA = infoJson(a), infoB = infoJson(b);
  for (const char* section : {"counts", "memory"}) json[section] = sideBySide(infoA[section], infoB[section]);
  Json events = Json::array();
  for (const auto& [match, time] : comparison.events) {
    const frame::Model& model = (match.b ? b : a).model();
    Json& entry = events.emplace_back(eventJson(model, model.event(match.b ? match.b : match.a)));
    entry["status"] = statusOf(match);
    if (match.a) entry["idA"] = match.a;
    if (match.b) entry["idB"] = match.b;
    addTime(entry, match, time);
  }
  json["events"] = std::move(events);
  return json;
}

std::string comparisonText(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::string text = frameHeadline(comparison);
  for (const std::string& note : comparisonNotes(a, b, comparison)) text += note + "\n";
  text += changedEvents(a, b, comparison) + "\n";
  const Json infoA = infoJson(a), infoB = infoJson(b);
  for (const char* section : {"counts", "memory"})
    text += changedFigures(section, sideBySide(infoA[section], infoB[section]));
  std::string output = comparison.identical ? "identical" : "different";
  if (const auto& picture = comparison.picture; picture && !picture->identical) {
    output += fmt::format("{}: {} of pixels differ, by up to {} levels of 255; {}", picture->resized ? " in size" : "",
                          shareText(picture->differing, 2), picture->maxError, pictureText(*picture));
  }
  return text +
         fmt::format("{} {}\n", styled(padToWidth(comparison.picture ? "picture" : "results", 8), Style::Dim), output);
}

}  // namespace framescope::report
