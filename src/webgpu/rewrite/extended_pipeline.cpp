#include "webgpu/rewrite/extended_pipeline.hpp"

#include <algorithm>

namespace framescope::webgpu {
namespace {

bool usesFirstGroup(const Model& model, const Event& event) {
  const std::vector<Binding> bindings = model.bindings(event);
  return !bindings.empty() && bindings[0].group == 0;
}

Array firstGroupEntries(const Model& model, const Event& event) {
  if (!usesFirstGroup(model, event)) return {};
  return model.descriptor(model.stateCall(event, Op::setBindGroup, 0)->arg(1).object())["entries"].elements();
}

}  // namespace

uint32_t firstSpareBinding(const Model& model, const Event& event) {
  uint32_t binding = 0;
  for (const Value& entry : firstGroupEntries(model, event)) binding = std::max(binding, entry["binding"].u32() + 1);
  return binding;
}

ExtendedPipeline extendPipeline(StreamEditor& editor, const Event& event, Value descriptor, uint32_t count) {
  const Model& model = editor.model();
  if (!descriptor["layout"].getIf<ObjectId>()) {
    const ObjectId made = editor.pipelineLike(model.pipeline(event), descriptor);
    return {made, editor.automaticLayout(made, 0)};
  }
  Value layout = model.descriptor(descriptor["layout"].object());
  const Value& first = layout["bindGroupLayouts"][0];
  Value group = first.isNull() ? Value() : model.descriptor(first.object());
  const uint32_t stage = descriptor.has("compute") ? shader_stage::kCompute : shader_stage::kFragment;
  for (uint32_t index = 0; index < count; ++index) {
    group.at("entries").editElements().emplace_back(Dict{{"binding", firstSpareBinding(model, event) + index},
                                                         {"visibility", stage},
                                                         {"buffer", Dict{{"type", "storage"}}}});
  }
  const ObjectId extended = editor.make(Op::createBindGroupLayout, group);
  layout.at("bindGroupLayouts").at(0) = extended;
  descriptor.at("layout") = editor.make(Op::createPipelineLayout, layout);
  return {editor.pipelineLike(model.pipeline(event), descriptor), extended};
}

Calls switchToExtended(StreamEditor& editor, const Event& event, const ExtendedPipeline& extended,
                       const Array& buffers) {
  const Model& model = editor.model();
  Array entries = firstGroupEntries(model, event);
  uint32_t binding = firstSpareBinding(model, event);
  for (const Value& buffer : buffers) entries.emplace_back(Dict{{"binding", binding++}, {"resource", buffer}});
  Call set = usesFirstGroup(model, event) ? *model.stateCall(event, Op::setBindGroup, 0)
                                          : Call{Op::setBindGroup, model.call(event).self, {0}};
  set.editArg(1) = editor.make(Op::createBindGroup, Dict{{"layout", extended.layout}, {"entries", entries}});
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
