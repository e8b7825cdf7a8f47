// Counting vertices, primitives and fragments.
#include "webgl/model/draw.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

/// Each draw runs twice, and its tally is read.
constexpr double kWorkOfTallying = 20;

/// The frame up to the last of some draws of one pass, in which each of those is tallied instead of drawn. No draw can
/// read the colours of its own pass, and the tallies write its depth. `after` follows each.
Scene tallied(const Model& model, const std::set<EventId>& draws, bool clearsEach, std::set<EventId>& unread,
              const std::function<void(Writer&, const Call&, const Tally&)>& after) {
  Tallies tallies;
  const Scene plain = withPlainTargets(cutAfter(model.scene(), model.event(*draws.rbegin()).call + 1));
  return rewritten(plain, [&](Writer& out, const Call& call) {
    if (!draws.contains(call.event)) return out.add(call);
    const Tally untested = tallies.of(out, Tallies::Kind::Fragments);
    if (clearsEach || call.event == *draws.begin()) clearTally(out, untested);
    tallyFragments(out, call, untested);
    if (!tallySurvivors(out, call, tallies.of(out, Tallies::Kind::TestedFragments), model.shaders()))
      unread.insert(call.event);
    if (out.state().findRunningFeedback(out.context)) out.add(call);
    after(out, call, untested);
  });
}

}  // namespace

DrawCounters Backend::geometryOf(const Model& model, const Event& draw) {
  const DrawArguments arguments = DrawArguments::of(model.call(draw));
  const std::vector<Access>& accesses = model.factsOf(draw).accesses;
  const auto indices = std::ranges::find(accesses, Use::Indices, &Access::use);
  // In WebGL 2 the highest index starts a strip again.
  const bool isList = arguments.mode == GL_POINTS || arguments.mode == GL_LINES || arguments.mode == GL_TRIANGLES;
  const bool mayRestart =
      !isList && indices != accesses.end() && model.end().context(model.call(draw).self).version() == 2;
  return {.vertices = arguments.vertices(),
          .primitives = arguments.primitives(mayRestart ? bytesOf(model, indices->resource, {draw.id, true}) : Bytes{}),
          .triangles = arguments.mode >= GL_TRIANGLES};
}

std::map<EventId, DrawCounters> Backend::countNextDraws(const frame::Model& any, std::span<const EventId>& waiting) {
  constexpr size_t kMostAtOnce = 24;
  const Model& model = Model::of(any);
  std::map<EventId, std::set<EventId>> byPass;
  for (const EventId id : waiting.first(std::min(waiting.size(), kMostAtOnce))) byPass[model.event(id).pass].insert(id);
  waiting = waiting.subspan(std::min(waiting.size(), kMostAtOnce));

  std::map<EventId, DrawCounters> counters;
  for (const auto& [pass, draws] : byPass) {
    std::set<EventId> unread;
    Scene scene = tallied(model, draws, true, unread,
                          [](Writer& out, const Call&, const Tally& tally) { readTotals(out, tally); });
    const auto& attachments = model.factsOf(model.event(pass)).framebuffer.attachments;
    const bool multisampled =
        !attachments.empty() && model.end().surface(attachments.begin()->second.surface).samples > 1;
    const std::vector<Bytes> reads = session_.prepare(std::move(scene), kWorkOfTallying).run();
    auto read = reads.begin();
    for (const EventId id : draws) {
      const Totals totals = Totals::from(*read++);
      DrawCounters& counted = counters[id] = geometryOf(model, model.event(id));
      counted.fragments = static_cast<uint64_t>(totals.sum[0]);
      counted.pixels = static_cast<uint64_t>(totals.count[0]);
      if (!multisampled && !unread.contains(id)) counted.samplesPassed = static_cast<uint64_t>(totals.sum[1]);
    }
  }
  return counters;
}

Workload Backend::countWorkload(const frame::Model& any) {
  const Model& model = Model::of(any);
  Workload workload;
  for (const Event& event : model.events()) {
    if (!event.isWork()) continue;
    const DrawCounters counted = geometryOf(model, event);
    const bool isPoints = DrawArguments::of(model.call(event)).mode == GL_POINTS;
    (counted.triangles ? workload.triangles : isPoints ? workload.points : workload.lines) += counted.primitives;
    workload.vertices += workload.sizes[event.id] = counted.vertices;
    workload.sizes[event.pass] += counted.vertices;
  }
  return workload;
}

FragmentCounts Backend::countFragments(const frame::Model& any, EventId event, bool overdraw) {
  const Model& model = Model::of(any);
  const Event& last = model.event(event);
  std::set<EventId> draws, unread;
  for (const Event& each : model.events()) {
    const bool isBefore = each.pass == last.id || (each.pass == last.pass && each.id <= last.id);
    if (each.isWork() && (overdraw ? isBefore : each.id == event)) draws.insert(each.id);
  }
  if (draws.empty()) throw inputError("event {} draws nothing", event);
  Texture counts;
  Scene scene = tallied(model, draws, false, unread, [&](Writer& out, const Call& call, const Tally& tally) {
    if (call.event != *draws.rbegin()) return;
    const TextureRegion region = wholeRegion(out.state().surface(tally.textures[0]), 0, 0);
    counts = storedTexture(out.state(), tally.textures[0], region);
    out.add(readImageStep(out.state(), tally.textures[0], region));
  });
  return {{counts, counts, 0, "all", session_.prepare(std::move(scene), kWorkOfTallying).run().at(0)}, unread.empty()};
}

}  // namespace framescope::webgl
