#include "report/comparison.hpp"

#include "base/json.hpp"
#include "base/units.hpp"
#include "report/capture_info.hpp"
#include "report/changed_events.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"
#include "report/significance.hpp"

namespace framescope::report {
namespace {

using frame::EventMatch;
using measure::ComparedTime;
using measure::Comparison;
using webgpu::OpenCapture;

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

Json comparedFigures(const OpenCapture& capture, const frame::Workload& work) {
  Json info = infoJson(capture);
  info["counts"].update({{"vertices", work.vertices},
                         {"triangles", work.triangles},
                         {"lines", work.lines},
                         {"points", work.points},
                         {"workgroups", work.workgroups}});
  return info;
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
  const Json infoA = comparedFigures(a, comparison.workA), infoB = comparedFigures(b, comparison.workB);
  for (const char* section : {"counts", "memory"}) json[section] = sideBySide(infoA[section], infoB[section]);
  Json events = Json::array();
  for (const auto& [match, time] : comparison.events) {
    const webgpu::Model& model = (match.b ? b : a).model();
    Json& entry = events.emplace_back(eventJson(model, model.event(match.b ? match.b : match.a)));
    entry["status"] = statusOf(match);
    if (match.a) entry["idA"] = match.a;
    if (match.b) entry["idB"] = match.b;
    addTime(entry, match, time);
  }
  json["events"] = std::move(events);
  json["replaced"] = Json::array();
  for (const auto& [inA, inB] : comparison.unpaired) {
    if (!inA.empty() && !inB.empty()) json["replaced"].push_back({{"idsA", inA}, {"idsB", inB}});
  }
  return json;
}

std::string comparisonText(const OpenCapture& a, const OpenCapture& b, const Comparison& comparison) {
  std::string text = frameHeadline(comparison);
  for (const std::string& note : comparisonNotes(a, b, comparison)) text += note + "\n";
  text += changedEventsText(a.model(), b.model(), comparison) + "\n";
  const Json infoA = comparedFigures(a, comparison.workA), infoB = comparedFigures(b, comparison.workB);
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
