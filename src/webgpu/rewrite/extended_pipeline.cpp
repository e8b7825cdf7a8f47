#include "webgpu/rewrite/extended_pipeline.hpp"

#include <algorithm>

namespace framescope::webgpu {
namespace {

/// The call that sets group 0, if the event uses that group.
const Call* firstGroupCall(const Model& model, const Event& event) {
  const std::vector<Binding> bindings = model.bindings(event);
  return !bindings.empty() && bindings[0].group == 0 ? model.stateCall(event, Op::setBindGroup, 0) : nullptr;
}

}  // namespace

uint32_t firstSpareBinding(const Model& model, const Event& event) {
  uint32_t spare = 0;
  for (const Binding& bound : model.bindings(event)) {
    if (bound.group == 0) spare = std::max(spare, bound.binding + 1);
  }
  return spare;
}

ExtendedPipeline extendPipeline(StreamEditor& editor, const Event& event, gpu::Pipeline::Copy descriptor,
                                uint32_t count) {
  const Model& model = editor.model();
  if (!descriptor.layout().getIf<ObjectId>()) {
    const ObjectId made = editor.pipelineLike(model.pipeline(event), descriptor);
    return {made, editor.automaticLayout(made, 0)};
  }
  gpu::PipelineLayout::Copy layout = model.descriptor<gpu::PipelineLayout>(descriptor.layout().object());
  const auto first = layout.bindGroupLayouts()[0];
  gpu::BindGroupLayout::Copy group = first == ObjectId::None ? gpu::BindGroupLayout() : model.descriptor(first);
  const uint32_t stage = descriptor.compute() ? shader_stage::kCompute : shader_stage::kFragment;
  for (uint32_t index = 0, spare = firstSpareBinding(model, event); index < count; ++index)
    group.editEntries().add({.binding = spare + index, .visibility = stage, .buffer = {.type = "storage"}});
  const ObjectId extended = editor.make(group);
  layout.editBindGroupLayouts()[0] = extended;
  descriptor.setLayout(editor.make(layout));
  return {editor.pipelineLike(model.pipeline(event), descriptor), extended};
}

Calls switchToExtended(StreamEditor& editor, const Event& event, const ExtendedPipeline& extended,
                       const std::vector<gpu::BufferBinding::New>& buffers) {
  const Model& model = editor.model();
  const Call* own = firstGroupCall(model, event);
  gpu::BindGroup::Copy group = gpu::BindGroup::New{.layout = extended.layout};
  if (own) group.setEntries(model.descriptor<gpu::BindGroup>(own->arg(1).object()).entries());
  uint32_t binding = firstSpareBinding(model, event);
  for (const auto& buffer : buffers) group.editEntries().add({binding++, buffer});
  Call set = own ? *own : Call{Op::setBindGroup, model.call(event).self, {0}};
  set.editArg(1) = editor.make(group);
  Calls calls = editor.switchTo(event, extended.pipeline);
  std::erase_if(calls, [](const Call& call) { return call.op == Op::setBindGroup && call.arg(0).u32() == 0; });
  calls.push_back(std::move(set));
  return calls;
}

Calls programCalls(const Model& model, const Event& event) {
  Calls calls;
  for (const uint32_t index : event.state) {
    const Call& set = model.stream().frame[index];
    if (set.op == Op::setPipeline || set.op == Op::setBindGroup) calls.push_back(set);
  }
  return calls;
}

}  // namespace framescope::webgpu
