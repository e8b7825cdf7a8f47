#include "query/driver_counters.hpp"

#include "common/protocol.hpp"
#include "native/counter_log.hpp"
#include "native/layered_browser.hpp"
#include "native/markers.hpp"
#include "query/replaying.hpp"
#include "report/events.hpp"

namespace framescope::query {
namespace {

constexpr const char* kWayToMore =
    "`framescope bridge FILE --tool NAME` shows the frame to the vendor's own profiler, which has more.";

void addOwnCounts(std::vector<results::CountedPass>& passes, frame::Backend& backend, const frame::Model& model) {
  const std::vector<EventId> draws = model.draws();
  std::map<EventId, frame::DrawCounters> counted;
  for (std::span<const EventId> left = draws; !left.empty();) counted.merge(backend.countNextDraws(model, left));
  std::map<EventId, results::CountedPass*> byId;
  for (results::CountedPass& pass : passes) byId[pass.event.id] = &pass;
  const auto add = [](std::optional<uint64_t>& sum, std::optional<uint64_t> more) {
    sum = sum && more ? std::optional(*sum + *more) : std::nullopt;
  };
  for (const auto& [draw, counts] : counted) {
    auto& ours = byId.at(model.event(draw).pass)->ours;
    if (!ours) ours = {0, 0, 0, 0};
    ours->vertices += counts.vertices;
    ours->primitives += counts.primitives;
    add(ours->fragments, counts.fragments);
    add(ours->samplesPassed, counts.samplesPassed);
  }
}

native::LayerLog checkedLog(const native::WorkFolder& folder) {
  native::LayerLog log = native::readLayerLog(folder.path());
  if (!log.problems.empty()) throw browserError("the driver's counters could not be taken: {}", log.problems[0]);
  return log;
}

}  // namespace

results::DriverCounters takeDriverCounters(const frame::OpenCapture& capture, const browser::Options& options,
                                           Progress& progress) {
  const frame::Model& model = capture.model();
  std::vector<const frame::Event*> passes;
  for (const frame::Event& event : model.events()) {
    if (event.kind == frame::EventKind::Pass) passes.push_back(&event);
  }
  if (passes.empty()) throw inputError("the capture has no pass, so there is nothing to count");
  if (kSystem != System::Linux || options.android || !options.connect.empty()) {
    return {
        .basis = results::Basis::Measured,
        .missing = {
            kSystem == System::Linux
                ? "The counters are taken by a Vulkan layer, which a browser that is already running, or one on a "
                  "phone, does not have."
                : "The counters are taken by a Vulkan layer, and on this system the browser does not draw with Vulkan.",
            kWayToMore}};
  }
  if (!runningAsRoot()) note("The GPU process's sandbox is off, so that the counters can be saved from it.");
  browser::Options layered = capture.replayOptions(options);
  layered.environment[protocol::kCountedPasses] = std::to_string(passes.size());
  if (layered.forWebGl) layered.environment[protocol::kWebGl] = "1";
  // Nothing is timed.
  layered.quiet = true;
  const native::WorkFolder folder;
  browser::Browser browser(native::withLayer(layered, native::usesSoftware(layered), folder.path()));
  warnOfUnlikeReplay(capture, browser.adapter());
  progress.stage("Taking the driver's counters");
  {
    const native::MarkedPasses marked =
        (layered.forWebGl ? native::markWebGlPasses : native::markWebGpuPasses)(browser, model);
    marked.mark();
    const results::DriverCounters offered = native::readCounterLog(checkedLog(folder).lines, passes.size());
    if (offered.driver.empty())
      throw browserError("the replay did not go through the layer. {}", native::layerRequirements());
    for (uint64_t round = 0; round < offered.replays; ++round) {
      progress.update(round, offered.replays);
      marked.replay();
    }
  }
  results::DriverCounters result = native::readCounterLog(checkedLog(folder).lines, passes.size());
  for (size_t index = 0; index < passes.size(); ++index)
    result.passes[index].event = report::eventResult(model, *passes[index]);
  if (!result.missing.empty()) result.missing.emplace_back(kWayToMore);
  progress.stage("Counting");
  try {
    addOwnCounts(result.passes, *capture.backendIn(browser), model);
  } catch (const frame::ReplayError& error) {
    warn(fmt::format("framescope's own counts are left out: {}", error.what()));
  }
  return result;
}

}  // namespace framescope::query
