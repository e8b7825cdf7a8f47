#include "webgpu/rewrite/stream_editor.hpp"

#include <algorithm>

namespace framescope::webgpu {

StreamEditor::StreamEditor(const Model& model) : model_(model), stream_(model.stream()), ids_(stream_) {
  for (size_t index = 0; index < stream_.setup.size(); ++index) {
    const Call& made = stream_.setup[index];
    setupIndices_[made.result] = index;
    if (made.op == Op::createView) views_.emplace(made.self, made.result);
  }
}

void StreamEditor::editViews(ObjectId texture, const std::function<void(gpu::TextureView::Edit)>& edit) {
  for (auto [view, end] = views_.equal_range(texture); view != end; ++view)
    edit(descriptor<gpu::TextureView>(view->second));
}

ObjectId StreamEditor::pipelineLike(ObjectId pipeline, gpu::Pipeline descriptor) {
  if (descriptor == model_.descriptor(pipeline)) return pipeline;
  auto& known = pipelines_[pipeline];
  for (const auto& [other, id] : known) {
    if (other == descriptor) return id;
  }
  const ObjectId made = ids_.make(setup(), model_.creation(pipeline).op, ObjectId::None, {descriptor});
  return known.emplace_back(descriptor.value(), made).second;
}

ObjectId StreamEditor::automaticLayout(ObjectId pipeline, uint32_t group) {
  ObjectId& layout = layouts_[{pipeline, group}];
  if (layout == ObjectId::None) layout = ids_.make(setup(), Op::getBindGroupLayout, pipeline, {group});
  return layout;
}

ObjectId StreamEditor::ownerOf(ObjectId bindGroup) const {
  const Call* group = model_.findCreation(bindGroup);
  const Call* layout = group ? model_.findCreation(gpu::BindGroup(*group).layout()) : nullptr;
  return layout && layout->op == Op::getBindGroupLayout ? layout->self : ObjectId::None;
}

ObjectId StreamEditor::groupFor(ObjectId bindGroup, ObjectId pipeline) {
  if (ownerOf(bindGroup) == pipeline) return bindGroup;
  ObjectId& made = groups_[{bindGroup, pipeline}];
  if (made != ObjectId::None) return made;
  gpu::BindGroup::Copy group = model_.descriptor<gpu::BindGroup>(bindGroup);
  group.setLayout(automaticLayout(pipeline, model_.creation(group.layout()).arg(0).u32()));
  return made = make(group);
}

Calls StreamEditor::switchTo(const Event& draw, ObjectId pipeline) {
  Calls calls{{Op::setPipeline, model_.call(draw).self, {pipeline}}};
  for (const uint32_t index : draw.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op != Op::setBindGroup || ownerOf(set.arg(1).object()) != model_.pipeline(draw)) continue;
    calls.emplace_back(set).editArg(1) = groupFor(set.arg(1).object(), pipeline);
  }
  return calls;
}

void StreamEditor::editPipelines(const Event& pass, const std::function<void(gpu::Pipeline::Edit, ObjectId)>& edit) {
  std::unordered_map<ObjectId, ObjectId> replacements;
  for (uint32_t index = pass.call; index < pass.end; ++index) {
    if (call(index).op != Op::setPipeline) continue;
    const ObjectId pipeline = call(index).arg(0).object();
    if (!replacements.contains(pipeline)) {
      gpu::Pipeline::Copy changed = model_.descriptor<gpu::Pipeline>(pipeline);
      edit(changed, pipeline);
      replacements[pipeline] = pipelineLike(pipeline, changed);
    }
    call(index).editArg(0) = replacements[pipeline];
  }
  for (uint32_t index = pass.call; index < pass.end; ++index) {
    if (call(index).op != Op::setBindGroup) continue;
    const ObjectId group = call(index).arg(1).object();
    if (const auto found = replacements.find(ownerOf(group)); found != replacements.end())
      call(index).editArg(1) = groupFor(group, found->second);
  }
}

CallStream StreamEditor::finish() {
  CallStream out;
  for (size_t index = 0; index < stream_.setup.size(); ++index) {
    Call& step = stream_.setup[index];
    const bool dropped =
        step.op == Op::contents && index < model_.stream().setup.size() && emptied_.contains(step.self);
    if (!dropped) out.setup.push_back(std::move(step));
  }
  const auto append = [&](std::map<uint32_t, Calls>& added, uint32_t index) {
    if (const auto found = added.find(index); found != added.end())
      std::ranges::move(found->second, std::back_inserter(out.frame));
  };
  for (uint32_t index = 0; index < stream_.frame.size(); ++index) {
    append(before_, index);
    if (!removed_.contains(index)) out.frame.push_back(std::move(stream_.frame[index]));
    append(after_, index);
  }
  return out;
}

}  // namespace framescope::webgpu
