// Workgroups that leave most lanes of a real GPU idle.
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

/// Fewer are a step that has little to do, whatever its shape.
constexpr uint64_t kManyWorkgroups = 256;

struct SmallWorkgroup {
  measure::PipelineCost cost;
  frame::Habits::Workgroups shape;

  Words words(const Facts& facts) const {
    return {fmt::format("{} has workgroups of {}, so at least {} of a real GPU's lanes stay idle",
                        pipelineText(facts.model, *cost.costliest), counted(shape.size, "invocation"),
                        shareText(1 - static_cast<double>(shape.size) / frame::kLeastLanes, 0)),
            {fmt::format("It runs {} in event {}, and takes {} ms in all, {}.", counted(shape.count, "workgroup"),
                         cost.costliest->id, msText(cost.ms), frameShareText(facts, cost.ms)),
             "GPUs run 32 or 64 invocations of one workgroup in step. Give each workgroup 64, and dispatch that many "
             "fewer."}};
  }
};

}  // namespace

void smallWorkgroup(const Facts& facts, Findings& findings) {
  const auto& small = facts.habits.smallWorkgroups;
  const auto wastesLanes = [&](const frame::Event& event) {
    return small.contains(event.id) && small.at(event.id).count >= kManyWorkgroups;
  };
  for (const measure::PipelineCost& cost : measure::costsByPipeline(facts.model, facts.timing, wastesLanes)) {
    if (shareOfFrame(facts.model, facts.timing, cost.ms) < measure::kHotShare) continue;
    const frame::Habits::Workgroups& shape = small.at(cost.costliest->id);
    const double ms = cost.ms * (1 - static_cast<double>(shape.size) / frame::kLeastLanes);
    findings.push_back({.kind = "small-workgroup",
                        .evidence = {SmallWorkgroup{cost, shape}},
                        .event = cost.costliest->id,
                        .savedMs = {{ms, 0, cost.ms}},
                        .atMost = true,
                        .isCause = true});
  }
}

}  // namespace framescope::advise
