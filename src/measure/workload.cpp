#include "measure/workload.hpp"

#include <algorithm>
#include <span>

#include "webgpu/rewrite/count_draws.hpp"

namespace framescope::measure {
namespace {

std::string_view topologyOfDraw(const webgpu::Model& model, const frame::Event& draw) {
  return model.descriptor(model.pipeline(draw))["primitive"]["topology"].text("triangle-list");
}

void addWorkSize(Workload& workload, const frame::Event& event, uint64_t size) {
  workload.sizes[event.id] = size;
  workload.sizes[event.pass] += size;
}

void addDrawnGeometry(Workload& workload, const webgpu::Model& model, const frame::Event& draw,
                      const webgpu::DrawCounters& counters) {
  const std::string_view topology = topologyOfDraw(model, draw);
  workload.vertices += counters.vertices;
  (topology.starts_with("point")  ? workload.points
   : topology.starts_with("line") ? workload.lines
                                  : workload.triangles) += counters.primitives;
  addWorkSize(workload, draw, counters.vertices);
}

void countOnGpu(Workload& workload, Session& session, const webgpu::Model& model, std::span<const EventId> draws) {
  try {
    webgpu::DrawCounting counting = webgpu::countDraws(model.stream(), draws);
    for (const auto& [draw, counters] : counting.decode(session.prepare(std::move(counting.stream)).run()))
      addDrawnGeometry(workload, model, model.event(draw), counters);
  } catch (const ReplayError&) {
    // Times can still be compared, and the report says what its counts lack.
    workload.uncounted += draws.size();
  }
}

}  // namespace

Workload countWorkload(Session& session, const webgpu::Model& model) {
  Workload workload;
  std::vector<EventId> sizedByBuffers;
  for (const frame::Event& event : model.events()) {
    if (!event.isWork()) continue;
    const Call& call = model.call(event);
    const auto count = [&](size_t index) -> uint64_t { return call.arg(index).u32(1); };
    if (call.op == Op::dispatchWorkgroups) {
      addWorkSize(workload, event, count(0) * count(1) * count(2));
      workload.workgroups += workload.sizes[event.id];
    } else if (event.kind == frame::EventKind::Dispatch) {
      ++workload.uncounted;
    } else if (const std::string_view topology = topologyOfDraw(model, event);
               call.op == Op::draw || (call.op == Op::drawIndexed && topology.ends_with("list"))) {
      addDrawnGeometry(workload, model, event,
                       {count(0) * count(1), webgpu::primitivesOf(topology, count(0)) * count(1)});
    } else {
      // An indexed strip too, since its indices may start it again.
      sizedByBuffers.push_back(event.id);
    }
  }
  for (std::span<const EventId> left = sizedByBuffers; !left.empty();) {
    const size_t count = std::min(left.size(), webgpu::kMostCountedDraws);
    countOnGpu(workload, session, model, left.first(count));
    left = left.subspan(count);
  }
  return workload;
}

}  // namespace framescope::measure
