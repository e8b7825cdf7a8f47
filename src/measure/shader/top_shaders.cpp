#include "measure/shader/top_shaders.hpp"

#include <algorithm>

namespace framescope::measure {
namespace {

constexpr double kLeastShareOfFrame = 0.03;

struct PipelineTime {
  double totalMs = 0;
  const frame::Event* costliest = nullptr;
  double costliestMs = 0;
};

std::vector<PipelineTime> costliestPipelines(const frame::Model& model, const Timing& timing) {
  std::map<ObjectId, PipelineTime> byPipeline;
  for (const frame::Event& event : model.events()) {
    const auto time = timing.events.find(event.id);
    if (!event.isWork() || time == timing.events.end()) continue;
    const double ms = time->second.ms.value_or(stats::Estimate{}).median;
    PipelineTime& pipeline = byPipeline[model.pipeline(event)];
    pipeline.totalMs += ms;
    if (ms > pipeline.costliestMs) pipeline = {pipeline.totalMs, &event, ms};
  }
  const double leastMs = kLeastShareOfFrame * timing.frameMs.value_or(stats::Estimate{}).median;
  std::vector<PipelineTime> pipelines;
  for (const auto& [id, pipeline] : byPipeline) {
    if (pipeline.totalMs > leastMs) pipelines.push_back(pipeline);
  }
  std::ranges::stable_sort(pipelines, std::greater(), &PipelineTime::totalMs);
  return pipelines;
}

}  // namespace

std::vector<const frame::Event*> eventsOfTopShaders(const frame::Model& model, const Timing& timing, size_t count) {
  std::vector<const frame::Event*> events;
  for (const PipelineTime& pipeline : costliestPipelines(model, timing)) {
    if (events.size() < count) events.push_back(pipeline.costliest);
  }
  return events;
}

}  // namespace framescope::measure
