#include "advise/verdicts.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "advise/page_finding.hpp"
#include "base/units.hpp"
#include "timeline/errors.hpp"

namespace framescope::advise {
namespace {

using Needs = Limit::Needs;

stats::Interval timeOf(const Limit& limit, const frame::Model& model, const measure::Timing& timing) {
  if (timing.method == measure::TimingMethod::WallClock)
    throw browserError("{} gave no timestamps, so GPU time cannot be checked. Take \"{}\" out of the budget",
                       timing.adapter.name(), limit.key);
  std::vector<std::optional<stats::Estimate>> parts;
  if (limit.key == "frameMs") parts.push_back(timing.frameMs);
  for (const EventId id : limit.key == "passMs" ? scopesNamed(model, limit.name) : std::vector<EventId>{})
    parts.push_back(timing.events.at(id).ms);
  stats::Interval ms;
  const double frames = model.framesOrOne();
  for (const auto& part : parts) {
    if (!part)
      throw browserError("the time for \"{}\" could not be measured. `framescope time` says why",
                         limit.name.empty() ? limit.key : limit.name);
    ms = {ms.value + part->median / frames, ms.low + part->low / frames, ms.high + part->high / frames};
  }
  return ms;
}

/// Memory is that of the whole capture, and the rest is of the frame that has most.
uint64_t countOf(std::string_view key, const frame::OpenCapture& capture) {
  if (key.starts_with("upload")) {
    const auto member = key == "uploads" ? &frame::Traffic::uploads : &frame::Traffic::uploadBytes;
    return std::ranges::max(capture.traffic(), {}, member).*member;
  }
  if (key.ends_with("Bytes")) {
    const results::Memory memory = capture.info().memory;
    return key == "textureBytes" ? memory.textureBytes : key == "bufferBytes" ? memory.bufferBytes : memory.totalBytes;
  }
  using frame::EventKind;
  const frame::Model& model = capture.model();
  const EventKind kind = key == "draws" ? EventKind::Draw : key == "passes" ? EventKind::Pass : EventKind::Dispatch;
  std::vector<uint64_t> counts(model.frames() + 1);
  std::set<std::pair<uint32_t, ObjectId>> pipelines;
  for (const frame::Event& event : model.events()) {
    const bool isCounted = key == "pipelines"
                               ? event.isWork() && pipelines.emplace(event.frame, model.pipeline(event)).second
                               : event.kind == kind;
    counts[event.frame] += isCounted ? 1 : 0;
  }
  return std::ranges::max(counts);
}

double faultsOf(const Limit& limit, const timeline::Page& page) {
  if (limit.key == "errors") return static_cast<double>(timeline::firstCauses(page.recording).size());
  double count = 0;
  // The rules leave out the odd slow frame that any busy machine gives.
  for (const Finding& finding : findingsOf(page))
    count += finding.kind == limit.finding && !finding.minor ? finding.count : 0;
  return count;
}

/// Nothing for what a watch does not show.
std::optional<double> figureOf(const Limit& limit, const timeline::Page& page) {
  const std::string& key = limit.key;
  if (key == "errors") return faultsOf(limit, page);
  if (page.frames.empty()) return std::nullopt;
  if (key == "hitches" || key == "leaks") return faultsOf(limit, page);
  if (key == "scriptMs") return page.usual.time.scriptMs;
  if (key == "p95Ms") return page.intervalMs.p95;
  if (key == "p99Ms") return page.intervalMs.p99;
  if (page.recording.api == "webgpu") return std::nullopt;
  if (key == "frameMs") return page.usual.gpuMs;
  if (key == "uploads") return std::round(page.usual.did.uploads);
  if (key == "uploadBytes") return std::round(page.usual.did.uploadBytes);
  if (key == "dispatches") return 0;
  const timeline::Census& census = page.recording.census;
  if (census.rows == 0) return std::nullopt;
  double draws = 0;
  std::set<int64_t> programs;
  for (const timeline::DrawGroup& group : census.groups) {
    draws += group.draws;
    programs.insert(group.pipeline);
  }
  if (key == "draws") return std::round(page.perCensusFrame(draws));
  if (key == "triangles") return std::round(page.perCensusFrame(census.triangles));
  return key == "pipelines" ? std::optional<double>(programs.size()) : std::nullopt;
}

Error cannotJudge(const Limit& limit, const Gathered& gathered) {
  if (!gathered.page)
    return inputError(
        "\"{}\" is a limit of the running page. Check the page itself, or a capture that `profile --save` made",
        limit.key);
  if (gathered.page->frames.empty())
    return inputError("\"{}\" cannot be checked, since the page drew too few frames. `framescope profile` says why",
                      limit.key);
  return inputError("\"{}\" cannot be measured on this page. Take it out of the budget", limit.key);
}

}  // namespace

bool Gathered::takesFromPage(const Limit& limit) const {
  return !capture || limit.needs == Needs::Watch || (ranPage && page && figureOf(limit, *page));
}

bool Gathered::knows(const Limit& limit) const {
  if (takesFromPage(limit)) return page && figureOf(limit, *page);
  return limit.needs == Needs::Timing ? timing != nullptr : limit.needs == Needs::Capture || workload;
}

Verdict checkLimit(const Limit& limit, const Gathered& gathered) {
  if (!gathered.knows(limit)) throw cannotJudge(limit, gathered);
  const auto exactly = [&](double value) { return Verdict{limit, {value, value, value}}; };
  if (gathered.takesFromPage(limit)) return exactly(figureOf(limit, *gathered.page).value_or(0));
  const frame::Model& model = gathered.capture->model();
  if (limit.needs == Needs::Timing) return {limit, timeOf(limit, model, *gathered.timing)};
  if (limit.needs == Needs::Workload && gathered.workload->uncountedDraws > 0)
    throw browserError("{} could not be counted, so \"triangles\" cannot be checked",
                       counted(gathered.workload->uncountedDraws, "draw"));
  if (limit.needs == Needs::Workload)
    return exactly(std::ceil(static_cast<double>(gathered.workload->triangles) / model.framesOrOne()));
  return exactly(static_cast<double>(countOf(limit.key, *gathered.capture)));
}

std::vector<Verdict> checkBudget(const Budget& budget, const Gathered& gathered) {
  // A page that an error has stopped has no other figures, and is over its budget all the same.
  const auto errors = std::ranges::find(budget.limits, "errors", &Limit::key);
  const bool broken = errors != budget.limits.end() && !checkLimit(*errors, gathered).passed();
  std::vector<Verdict> verdicts;
  for (const Limit& limit : budget.limits) {
    if (!broken || gathered.knows(limit)) verdicts.push_back(checkLimit(limit, gathered));
  }
  return verdicts;
}

Budget firstBudget(const Gathered& gathered, bool softwareAdapter) {
  constexpr double kRoomForWork = 1.1, kRoomForTime = 1.5, kRoomMs = 3;
  Budget budget;
  for (Limit limit : knownLimits()) {
    const bool isTime = limit.unit == Limit::Unit::Milliseconds;
    if (limit.key == "passMs" || (isTime && softwareAdapter && limit.key != "scriptMs") || !gathered.knows(limit))
      continue;
    const double value = checkLimit(limit, gathered).actual.value;
    const bool isFault = !isTime && limit.needs == Needs::Watch;
    limit.most = isFault  ? value
                 : isTime ? std::ceil(kRoomForTime * value + kRoomMs)
                          : std::floor(kRoomForWork * value);
    budget.limits.push_back(limit);
  }
  return budget;
}

}  // namespace framescope::advise
