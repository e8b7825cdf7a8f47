#include <algorithm>
#include <span>

#include "webgpu/replay/backend.hpp"
#include "webgpu/rewrite/count_draws.hpp"

namespace framescope::webgpu {
namespace {

std::string_view topologyOfDraw(const Model& model, const Event& draw) {
  return model.pipelineOf(draw).primitive().topology().text();
}

void addWorkSize(Workload& workload, const Event& event, uint64_t size) {
  workload.sizes[event.id] = size;
  workload.sizes[event.pass] += size;
}

void addDrawnGeometry(Workload& workload, const Model& model, const Event& draw, const DrawCounters& counters) {
  const std::string_view topology = topologyOfDraw(model, draw);
  workload.vertices += counters.vertices;
  (topology.starts_with("point")  ? workload.points
   : topology.starts_with("line") ? workload.lines
                                  : workload.triangles) += counters.primitives;
  addWorkSize(workload, draw, counters.vertices);
}

/// Each draw runs twice, in a pass of its own, and once with atomics that all its fragments contend for.
constexpr double kWorkOfCounting = 20;

}  // namespace

std::map<EventId, DrawCounters> Backend::countNextDraws(const frame::Model& model, std::span<const EventId>& waiting) {
  const std::span<const EventId> draws = waiting.first(std::min(waiting.size(), kMostCountedDraws));
  waiting = waiting.subspan(draws.size());
  DrawCounting counting = countDraws(model.stream(), draws);
  return counting.decode(session_.prepare(std::move(counting.stream), kWorkOfCounting).run());
}

Workload Backend::countWorkload(const frame::Model& any) {
  const Model& model = Model::of(any);
  Workload workload;
  std::vector<EventId> sizedByBuffers;
  for (const Event& event : model.events()) {
    if (!event.isWork()) continue;
    const Call& call = model.call(event);
    const auto count = [&](size_t index) -> uint64_t { return call.arg(index).u32(1); };
    if (call.op == Op::dispatchWorkgroups) {
      addWorkSize(workload, event, count(0) * count(1) * count(2));
      workload.workgroups += workload.sizes[event.id];
    } else if (event.kind == EventKind::Dispatch) {
      ++workload.uncounted;
    } else if (const std::string_view topology = topologyOfDraw(model, event);
               call.op == Op::draw || (call.op == Op::drawIndexed && topology.ends_with("list"))) {
      addDrawnGeometry(workload, model, event, {count(0) * count(1), primitivesOf(topology, count(0)) * count(1)});
    } else {
      // An indexed strip too, since its indices may start it again.
      sizedByBuffers.push_back(event.id);
    }
  }
  for (std::span<const EventId> left = sizedByBuffers; !left.empty();) {
    const size_t before = left.size();
    try {
      for (const auto& [draw, counters] : countNextDraws(model, left))
        addDrawnGeometry(workload, model, model.event(draw), counters);
    } catch (const ReplayError&) {
      // Times can still be compared, and the report says what its counts lack.
      workload.uncounted += before - left.size();
      workload.uncountedDraws += before - left.size();
    }
  }
  return workload;
}

}  // namespace framescope::webgpu
