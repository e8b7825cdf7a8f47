// The changes that only the optimiser makes.
#include "webgpu/rewrite/tunings.hpp"

#include <algorithm>

#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/extended_pipeline.hpp"

namespace framescope::webgpu {
namespace {

/// Each of these gives whether it changed anything.
class Tuner {
 public:
  Tuner(Subject& tunedSubject, const Change& change)
      : editor(tunedSubject.model), model_(tunedSubject.model), change_(change) {}

  bool swapSource() {
    const auto& swap = std::get<SourceSwap>(change_.parameters);
    bool found = false;
    for (Call& call : editor.setup()) {
      if (call.op != Op::createShaderModule || hashOf(asBytes(gpu::ShaderModule(call).code())).hex() != swap.hash)
        continue;
      gpu::ShaderModule::Edit(call).setCode(swap.source);
      found = true;
    }
    return found;
  }

  bool tune(const Event& event) {
    if (change_.kind == tuning::kDispatchSize) return regroup(event);
    if (change_.kind == tuning::kCullBack) return cull(event);
    if (change_.kind == tuning::kUnreadPass) return empty(event);
    if (change_.kind == tuning::kFrontToBack) return reverse(event);
    return change_.kind == tuning::kStoreDiscard ? discard(event) : clear(event);
  }

  StreamEditor editor;

 private:
  std::vector<const Event*> workIn(const Event& pass) const {
    std::vector<const Event*> work;
    for (const Event& event : model_.events()) {
      if (event.pass == pass.id && event.isWork()) work.push_back(&event);
    }
    return work;
  }

  bool regroup(const Event& dispatch) {
    const auto& [from, to] = std::get<Regroup>(change_.parameters);
    Call& call = editor.call(dispatch.call);
    if (call.op != Op::dispatchWorkgroups) return false;
    for (size_t axis = 0; axis < 3; ++axis)
      call.editArg(axis) = (call.arg(axis).u64(1) * from.at(axis) + to.at(axis) - 1) / to.at(axis);
    return true;
  }

  bool cull(const Event& draw) {
    const gpu::PrimitiveState primitive = model_.pipelineOf(draw).primitive();
    if (primitive.cullMode() != "none" || !primitive.topology().text().starts_with("triangle")) return false;
    editor.descriptor<gpu::Pipeline>(model_.pipeline(draw)).editPrimitive().setCullMode("back");
    return true;
  }

  bool empty(const Event& pass) {
    const std::vector<const Event*> work = workIn(pass);
    for (const Event* each : work) editor.remove(each->call);
    return !work.empty();
  }

  bool isOpaque(const Event& draw) const {
    const gpu::Pipeline pipeline = model_.pipelineOf(draw);
    const auto targets = pipeline.fragment().targets();
    return pipeline.depthStencil().depthWriteEnabled() && pipeline.depthStencil().depthCompare("always") != "always" &&
           std::ranges::none_of(targets, &gpu::ColorTargetState::hasBlend);
  }

  bool reverse(const Event& pass) {
    std::vector<const Event*> draws = workIn(pass);
    const auto opaque = [&](const Event* draw) { return isOpaque(*draw); };
    draws.erase(draws.begin(), std::ranges::find_if(draws, opaque));
    draws.erase(std::ranges::find_if_not(draws, opaque), draws.end());
    if (draws.size() < 2) return false;
    Calls& calls = editor.after(draws.back()->call);
    const auto setState = [&](const Event& draw) {
      for (const uint32_t index : draw.state) calls.push_back(model_.stream().frame[index]);
    };
    for (auto draw = draws.rbegin(); draw != draws.rend(); ++draw) {
      editor.remove((*draw)->call);
      setState(**draw);
      // Events are found in the order of their ids.
      calls.emplace_back(model_.call(**draw)).event = draws[draw - draws.rbegin()]->id;
    }
    setState(*draws.back());
    return true;
  }

  bool discard(const Event& pass) {
    const ResourceUses uses = usesIn(model_);
    gpu::RenderPass::Edit edited(editor.call(pass.call));
    bool changed = false;
    for (const Attachment& each : attachmentsOf(model_, pass)) {
      if (!each.stores || (each.slot && !each.resolve) ||
          std::ranges::any_of(uses.of(each.view.texture), &ResourceUse::reads))
        continue;
      changed = true;
      if (each.slot) edited.editColorAttachments()[*each.slot].setStoreOp("discard");
      if (!each.slot && each.view.format->depth) edited.editDepthStencilAttachment().setDepthStoreOp("discard");
    }
    return changed;
  }

  bool clear(const Event& pass) {
    bool changed = false;
    for (auto colour : gpu::RenderPass::Edit(editor.call(pass.call)).editColorAttachments()) {
      if (colour.loadOp() != "load") continue;
      colour.setLoadOp("clear");
      changed = true;
    }
    return changed;
  }

  const Model& model_;
  const Change& change_;
};

}  // namespace

Variant tuned(Subject& subject, const Change& change) {
  Tuner tuner(subject, change);
  Variant variant;
  if (change.kind == tuning::kSource && tuner.swapSource()) variant.effects[0] = Effect::on();
  for (const EventId id : change.target) {
    if (const Event* event = subject.model.findEvent(id); event && tuner.tune(*event))
      variant.effects[id] = Effect::on();
  }
  variant.stream = tuner.editor.finish();
  return variant;
}

}  // namespace framescope::webgpu
