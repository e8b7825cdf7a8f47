#include "webgpu/model/model.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "webgpu/model/resources.hpp"

namespace framescope::webgpu {
namespace {

/// Babylon.js puts its device, serial numbers and the whole descriptor around the name that a resource was given.
std::string_view withoutEngineDetails(std::string_view label) {
  if (!label.starts_with("BabylonWebGPUDevice")) return label;
  label.remove_prefix(label.find('_') + 1);
  if (label.starts_with("Texture2D_InternalUniqueId")) return label.substr(0, label.find('_', label.find("Id")));
  label = label.substr(0, std::min(label.find("_InternalUniqueId"), label.find("_UniformList")));
  if (label.starts_with("DataBufferUniqueId=")) label = label.substr(0, std::min(label.find("_Copy"), label.find('@')));
  if (label.starts_with("DataBufferUniqueId=")) return label.substr(label.find('-') + 1);
  return label.starts_with("Texture2D_") ? label.substr(label.find('_') + 1) : label;
}

}  // namespace

Model::Model(const CallStream& stream) : frame::Model(stream, findEvents(stream.frame)) {
  for (const Call& call : stream.setup) {
    if (call.result != ObjectId::None) creations_[call.result] = &call;
    if (call.op == Op::createBuffer) buffers_[call.result] = bufferOf(call);
    if (call.op == Op::createTexture) textures_[call.result] = textureOf(call);
  }
  for (const Call& call : stream.frame) {
    if (call.result != ObjectId::None) creations_[call.result] = &call;
  }
  findFrames();
}

const Call* Model::findCreation(ObjectId id) const {
  const auto found = creations_.find(id);
  return found == creations_.end() ? nullptr : found->second;
}

const Call& Model::creation(ObjectId id) const {
  if (const Call* found = findCreation(id)) return *found;
  throw inputError("the capture has no object {}, though something refers to it", numberOf(id));
}

View Model::view(ObjectId id) const { return viewOf(creation(id), texture(creation(id).self)); }

std::string_view Model::label(ObjectId id) const {
  const Call* call = findCreation(id);
  return call ? call->label() : "";
}

std::string Model::nameOfResource(ObjectId id) const {
  const Texture* found = findTexture(id);
  if (found && found->canvas && presented().size() == 1 && presented()[0] == id) return "the canvas";
  const std::string_view kind = !found ? "buffer" : found->canvas ? "canvas texture" : "texture";
  return label(id).empty() ? fmt::format("{} {}", kind, numberOf(id))
                           : fmt::format("{} '{}'", kind, withoutEngineDetails(label(id)));
}

ObjectId Model::resourceBehind(ObjectId id) const {
  const Call* call = findCreation(id);
  if (!call) return ObjectId::None;
  if (call->op == Op::createView) return call->self;
  return call->op == Op::createBuffer || call->op == Op::createTexture ? id : ObjectId::None;
}

const Call* Model::stateCall(const Event& event, Op op, std::optional<uint32_t> slot) const {
  for (auto index = event.state.rbegin(); index != event.state.rend(); ++index) {
    const Call& call = stream().frame[*index];
    if (call.op == op && (!slot || call.arg(0).u32() == *slot)) return &call;
  }
  return nullptr;
}

ObjectId Model::pipeline(const Event& event) const {
  const Call* set = stateCall(event, Op::setPipeline);
  return set ? set->arg(0).object() : ObjectId::None;
}

std::vector<Binding> Model::bindings(const Event& event) const {
  std::vector<Binding> all;
  const Call* made = findCreation(pipeline(event));
  if (!made) return all;
  const ObjectId* layout = gpu::Pipeline(*made).layout().getIf<ObjectId>();
  for (const uint32_t index : event.state) {
    const Call& set = stream().frame[index];
    if (set.op != Op::setBindGroup || set.arg(1).isNull()) continue;
    // A group that an earlier pipeline needed may still be set.
    if (layout) {
      if (descriptor<gpu::PipelineLayout>(*layout).bindGroupLayouts()[set.arg(0).u32()] == ObjectId::None) continue;
    } else if (creation(descriptor<gpu::BindGroup>(set.arg(1).object()).layout()).self != made->result) {
      continue;
    }
    const std::vector<Binding> group = bindings(set);
    all.insert(all.end(), group.begin(), group.end());
  }
  std::stable_sort(all.begin(), all.end(), [](const Binding& a, const Binding& b) { return a.group < b.group; });
  return all;
}

std::vector<Binding> Model::bindings(const Call& setBindGroup) const {
  std::vector<Binding> entries;
  const Call* group = findCreation(setBindGroup.arg(1).object());
  if (!group) return entries;
  for (const auto entry : gpu::BindGroup(*group).entries()) {
    const gpu::BufferBinding range(entry.resource());
    const ObjectId object = range.hasBuffer() ? range.buffer().id : entry.resource().object();
    entries.push_back(
        {setBindGroup.arg(0).u32(), entry.binding(), group->result, object, resourceBehind(object), range.offset()});
    if (const Buffer* bound = findBuffer(object)) entries.back().size = range.size(bound->size - range.offset());
  }
  // Dynamic offsets go to their bindings in the order of the bindings' numbers.
  std::sort(entries.begin(), entries.end(), [](const Binding& a, const Binding& b) { return a.binding < b.binding; });
  const gpu::BindGroupLayout layout = descriptor(gpu::BindGroup(*group).layout());
  size_t dynamicOffsets = 0;
  for (Binding& entry : entries) {
    const auto declared = entryOf(layout, entry.binding);
    if (declared.buffer().hasDynamicOffset()) entry.offset += setBindGroup.arg(2)[dynamicOffsets++].u64();
    if (declared) {
      entry.mayWrite = declared.buffer().type() == "storage" ||
                       (declared.storageTexture() && declared.storageTexture().access() != "read-only");
    } else if (const Buffer* bound = findBuffer(entry.resource)) {
      entry.mayWrite = (bound->usage & buffer_usage::kStorage) != 0;
    } else if (const Texture* viewed = findTexture(entry.resource)) {
      entry.mayWrite = (viewed->usage & texture_usage::kStorageBinding) != 0;
    }
  }
  return entries;
}

const Model& Model::of(const frame::Model& any) {
  const auto* model = dynamic_cast<const Model*>(&any);
  if (!model) throw inputError("this needs a capture of WebGPU. For WebGL, `shader` gives the cost of each line");
  return *model;
}

size_t Model::submits() const { return std::ranges::count(stream().frame, Op::submit, &Call::op); }

}  // namespace framescope::webgpu
