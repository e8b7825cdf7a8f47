#include "webgpu/rewrite/rerun.hpp"

#include <algorithm>
#include <set>

#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/cut.hpp"
#include "webgpu/rewrite/own_pipeline.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

uint32_t visibilityOf(Stage stage) { return 1U << static_cast<int>(stage); }

bool isUsed(const Shaders& shaders, uint32_t group, uint32_t binding) {
  return !shaders.used || shaders.used->contains({group, binding});
}

CallStream untaggedBefore(const Model& model, const Event& event) {
  CallStream stream = cutBefore(model, event.id);
  for (Call& call : stream.frame) call.event = 0;
  return stream;
}

}  // namespace

Rerun::Rerun(const Model& model, const Event& event)
    : model_(model), event_(event), stream_(untaggedBefore(model, event)), ids_(stream_) {}

ObjectId Rerun::makeBuffer(uint64_t size, gpu::BufferBindingType bindingType) {
  const uint32_t usage = bindingType == "uniform" ? buffer_usage::kUniform : buffer_usage::kStorage;
  return make(gpu::Buffer::New{.size = size, .usage = usage});
}

ObjectId Rerun::makeUniform(uint32_t firstWord) {
  const ObjectId buffer = makeBuffer(16, "uniform");
  const std::vector<uint32_t> words{firstWord};
  const ByteView bytes = bytesOf(words);
  stream_.frame.push_back({Op::writeBuffer, ObjectId::None, {buffer, 0, Blob(Bytes(bytes.begin(), bytes.end()))}});
  return buffer;
}

/// Dynamic offsets are dropped, since the bind groups made here have them built in.
ObjectId Rerun::extendedLayout(const Shaders& shaders, ObjectId original, bool asCompute) {
  gpu::PipelineLayout::Copy layout = model_.descriptor<gpu::PipelineLayout>(original);
  std::vector<ObjectId> groups(std::max<size_t>(1, layout.bindGroupLayouts().size()));
  for (uint32_t group = 0; group < groups.size(); ++group) {
    const auto own = layout.bindGroupLayouts()[group];
    gpu::BindGroupLayout::Copy kept;
    for (gpu::BindGroupLayoutEntry::Copy entry :
         (own == ObjectId::None ? gpu::BindGroupLayout() : model_.descriptor(own)).entries()) {
      if (!isUsed(shaders, group, entry.binding())) continue;
      if (entry.buffer()) entry.editBuffer().setHasDynamicOffset(false);
      if (asCompute) entry.setVisibility(shader_stage::kCompute);
      kept.editEntries().add(entry);
    }
    for (const ExtraBinding& extra : group == 0 ? shaders.extras : std::vector<ExtraBinding>{})
      kept.editEntries().add({extra.binding, visibilityOf(shaders.extraStage), {extra.type}});
    if (kept) groups[group] = make(kept);
    layout.editBindGroupLayouts()[group] = kept ? Value(groups[group]) : Value();
  }
  const ObjectId made = make(layout);
  groupLayouts_[made] = groups;
  return made;
}

ObjectId Rerun::groupLayout(ObjectId pipeline, uint32_t group) {
  const auto known = groupLayouts_.find(pipeline);
  if (known != groupLayouts_.end()) return known->second.at(group);
  return ids_.make(stream_.setup, Op::getBindGroupLayout, pipeline, {group});
}

Rerun::Program Rerun::program(const Shaders& shaders, gpu::Pipeline::Copy descriptor) {
  const bool isCompute = descriptor.hasCompute();
  for (const StageCode& code : shaders.stages) {
    auto state = editStage(descriptor, code.stage);
    state.setModule(make(gpu::ShaderModule::New{.label = code.label, .code = code.source}));
    state.eraseEntryPoint();
    if (!code.entryPoint.empty()) state.setEntryPoint(code.entryPoint);
  }
  const ObjectId* original = pipeline().layout().getIf<ObjectId>();
  const ObjectId layout = original ? extendedLayout(shaders, *original, isCompute) : ObjectId::None;
  descriptor.setLayout(original ? Value(layout) : Value("auto"));
  const Op op = isCompute ? Op::createComputePipeline : Op::createRenderPipeline;
  const ObjectId made = ids_.make(stream_.setup, op, ObjectId::None, {descriptor});
  if (original) groupLayouts_[made] = groupLayouts_[layout];
  return rebound({made}, shaders);
}

Rerun::Program Rerun::rebound(const Program& program, const Shaders& shaders) {
  std::map<uint32_t, std::vector<gpu::BindGroupEntry::New>> entries;
  for (const Binding& bound : model_.bindings(event_)) {
    if (!isUsed(shaders, bound.group, bound.binding)) continue;
    const Value range = gpu::BufferBinding::New{.buffer = bound.object, .offset = bound.offset, .size = bound.size};
    entries[bound.group].push_back({bound.binding, model_.findBuffer(bound.object) ? range : bound.object});
  }
  for (const ExtraBinding& extra : shaders.extras)
    entries[0].push_back({extra.binding, gpu::BufferBinding::New{extra.buffer}});
  Program result{program.pipeline};
  for (const auto& [group, list] : entries)
    result.groups[group] = make(gpu::BindGroup::New{.layout = groupLayout(program.pipeline, group), .entries = list});
  return result;
}

Rerun::Program Rerun::helper(std::string_view source, const Array& resources) {
  return rebound({makeComputePipeline(stream_.setup, ids_, source)}, resources);
}

Rerun::Program Rerun::rebound(const Program& helper, const Array& resources) {
  return {helper.pipeline, {{0, makeFirstGroup(stream_.setup, ids_, helper.pipeline, resources)}}};
}

void Rerun::saveOrRestore(ObjectId encoder) {
  if (saved_) {
    for (const auto& [resource, twin] : *saved_) encodeCopy(stream_.frame, encoder, model_, resource, twin, resource);
    return;
  }
  std::set<ObjectId> changed;
  for (const Binding& binding : model_.bindings(event_)) {
    if (binding.mayWrite) changed.insert(binding.resource);
  }
  if (const auto depth = gpu::RenderPass(model_.call(model_.event(event_.pass))).depthStencilAttachment())
    changed.insert(model_.resourceBehind(depth.view()));
  saved_.emplace();
  for (const ObjectId resource : changed) {
    const ObjectId twin = (*saved_)[resource] = makeTwin(stream_.setup, ids_, model_, resource);
    encodeCopy(stream_.frame, encoder, model_, resource, resource, twin);
  }
}

Value Rerun::passDescriptor(const RunOptions& options) const {
  if (event_.kind == EventKind::Dispatch) return Dict{};
  const gpu::RenderPass original(model_.call(model_.event(event_.pass)));
  gpu::RenderPass::Copy pass = gpu::RenderPass::New{.colorAttachments = original.colorAttachments()};
  pass.setDepthStencilAttachment(original.depthStencilAttachment());
  loadAttachments(pass);
  for (auto colour : pass.editColorAttachments()) {
    if (!options.resolves) colour.eraseResolveTarget();
  }
  if (options.colorAttachments) pass.setColorAttachments(*options.colorAttachments);
  if (options.occlusionQuery != ObjectId::None) pass.setOcclusionQuerySet(options.occlusionQuery);
  storeAttachments(pass);
  return pass;
}

void Rerun::setProgram(ObjectId pass, const Program& program) {
  stream_.frame.push_back({Op::setPipeline, pass, {program.pipeline}});
  for (const auto& [index, group] : program.groups) stream_.frame.push_back({Op::setBindGroup, pass, {index, group}});
}

void Rerun::run(const Program& program, const RunOptions& options) {
  ++runs_;
  Calls& calls = stream_.frame;
  const ObjectId encoder = ids_.make(calls, Op::createCommandEncoder);
  saveOrRestore(encoder);
  const ObjectId pass = ids_.make(calls, model_.call(model_.event(event_.pass)).op, encoder, {passDescriptor(options)});
  for (const uint32_t index : event_.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op != Op::setPipeline && set.op != Op::setBindGroup) calls.emplace_back(set).self = pass;
  }
  setProgram(pass, program);
  if (options.scissored) calls.push_back({Op::setScissorRect, pass, {0, 0, 1, 1}});
  if (const auto& box = options.scissor)
    calls.push_back({Op::setScissorRect, pass, {box->at(0), box->at(1), box->at(2), box->at(3)}});
  if (options.occlusionQuery != ObjectId::None) calls.push_back({Op::beginOcclusionQuery, pass, {0}});
  calls.push_back({model_.call(event_).op, pass, model_.call(event_).args, ObjectId::None, options.tag});
  if (options.occlusionQuery != ObjectId::None) calls.push_back({Op::endOcclusionQuery, pass});
  calls.push_back({Op::end, pass});
  finishAndSubmit(calls, ids_, encoder);
}

void Rerun::dispatch(const Program& program, uint32_t x, uint32_t y) {
  Calls& calls = stream_.frame;
  const ObjectId encoder = ids_.make(calls, Op::createCommandEncoder);
  const ObjectId pass = ids_.make(calls, Op::beginComputePass, encoder, {});
  for (const uint32_t index : event_.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op == Op::setImmediates) calls.emplace_back(set).self = pass;
  }
  setProgram(pass, program);
  calls.push_back({Op::dispatchWorkgroups, pass, {x, y}});
  calls.push_back({Op::end, pass});
  finishAndSubmit(calls, ids_, encoder);
}

void Rerun::copy(ObjectId from, uint64_t fromOffset, ObjectId to, uint64_t toOffset, uint64_t size) {
  const ObjectId encoder = ids_.make(stream_.frame, Op::createCommandEncoder);
  stream_.frame.push_back({Op::copyBufferToBuffer, encoder, {from, fromOffset, to, toOffset, size}});
  finishAndSubmit(stream_.frame, ids_, encoder);
}

}  // namespace framescope::webgpu
