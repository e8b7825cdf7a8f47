#include "webgpu/rewrite/fixed_inputs.hpp"

#include <algorithm>

#include "frame/pieces.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

/// The records' ids are the same in every variant, so that a session shares them, and leave room for a variant's own.
constexpr uint32_t kIdsForVariants = 1U << 24;

std::vector<Access> realAccesses(const Model& model, ShaderUses& shaders, const Event& event) {
  std::vector<Access> accesses = accessesOf(model, event);
  if (!event.isWork()) return accesses;
  std::erase_if(accesses, [](const Access& access) { return access.use == Use::Binding; });
  for (const BindingUse& use : shaders.of(event))
    accesses.push_back({use.resource, Use::Binding, true, use.usage.writes});
  return accesses;
}

}  // namespace

FixedInputs::FixedInputs(const Model& model, ShaderUses& shaders, const std::map<ObjectId, TextureUse>& textures,
                         uint64_t mostBytes)
    : model_(model), bytesLeft_(mostBytes), lastId_(numberOf(IdSource(model.stream()).next()) + kIdsForVariants) {
  // Of each resource that an experiment can spoil, the index of the call or pass that last wrote it.
  std::map<ObjectId, uint32_t> spoilable, atPassStart;
  const Calls& frame = model.stream().frame;
  for (uint32_t index = 0; index < frame.size(); ++index) {
    const Event* event = model.findEvent(frame[index].event);
    if (!event && frame[index].op != Op::resolveQuerySet && roleOf(frame[index].op) != capture::Role::Queue) continue;
    if (frame[index].op == Op::beginRenderPass) atPassStart = spoilable;
    const std::vector<Access> accesses = event ? realAccesses(model, shaders, *event) : accessesOf(model, frame[index]);
    const bool draw = event && event->kind == EventKind::Draw;
    bool spoils = draw || frame[index].op == Op::beginRenderPass || frame[index].op == Op::resolveQuerySet;
    for (const Access& access : accesses) {
      const auto texture = textures.find(access.resource);
      spoils |= access.reads && (spoilable.contains(access.resource) || texture != textures.end());
      if (!draw || !atPassStart.contains(access.resource)) continue;
      noteInput(*event, access, atPassStart[access.resource],
                texture != textures.end() && !texture->second.shaders.storage);
    }
    if (event && event->isWork()) noteReach(*event, shaders, spoilable);
    if (spoils && event && event->kind == EventKind::Dispatch) reach_.dispatches.insert(event->id);
    for (const Access& access : accesses) {
      if (access.writes && (spoils || spoilable.contains(access.resource))) spoilable[access.resource] = index;
    }
  }
}

void FixedInputs::noteReach(const Event& work, ShaderUses& shaders, const std::map<ObjectId, uint32_t>& spoilable) {
  for (const Access& access : accessesOf(model_, work)) {
    if (access.use == Use::Binding || !spoilable.contains(access.resource)) continue;
    (access.use == Use::Indirect ? reach_.indirect : reach_.vertices).insert(work.id);
  }
  for (const BindingUse& use : shaders.of(work)) {
    if (use.usage.beforeRaster && spoilable.contains(use.resource)) reach_.vertices.insert(work.id);
  }
}

void FixedInputs::noteInput(const Event& draw, const Access& access, uint32_t version, bool rebound) {
  const ObjectId resource = access.resource;
  auto record = records_.find({resource, version});
  if (record == records_.end()) {
    const Texture* texture = model_.findTexture(resource);
    const uint64_t bytes = texture ? texture->bytes() : model_.buffer(resource).size;
    // Spoiled arguments could ask for any amount of work.
    if (bytes > bytesLeft_ && access.use != Use::Indirect) {
      exposed_.insert(draw.id);
      return;
    }
    bytesLeft_ -= std::min(bytes, bytesLeft_);
    const ObjectId copy{++lastId_};
    record = records_.emplace(std::pair(resource, version), Record{resource, copy, draw.pass, rebound}).first;
    Call& creation = copies_.emplace_back(model_.creation(resource));
    creation.result = copy;
    gpu::Texture::Edit(creation).eraseCanvas();
    for (Value& region : piecesOf(model_, resource)) reads_.push_back({Op::read, copy, {std::move(region)}});
  }
  inputs_[draw.pass][resource] = &record->second;
}

CallStream FixedInputs::recordingStream() const {
  StreamEditor editor(model_);
  std::ranges::copy(copies_, std::back_inserter(editor.setup()));
  for (const auto& [key, record] : records_) {
    const Event& pass = model_.event(record.pass);
    encodeCopy(editor.before(pass.call), model_.call(pass).self, model_, record.resource, record.resource, record.copy);
  }
  CallStream stream = editor.finish();
  std::ranges::copy(reads_, std::back_inserter(stream.frame));
  return stream;
}

void FixedInputs::take(Bytes read) {
  const Call& step = reads_.at(contents_.size());
  contents_.push_back({Op::contents, step.self, {step.arg(0), Blob(std::move(read))}});
}

CallStream FixedInputs::apply(CallStream stream) const {
  std::erase_if(stream.frame, [&](const Call& call) { return reach_.dispatches.contains(call.event); });
  if (empty()) return stream;
  for (const Calls* steps : {&copies_, &contents_}) std::ranges::copy(*steps, std::back_inserter(stream.setup));
  const Model variant(stream);
  StreamEditor editor(variant);
  for (const auto& [id, inputs] : inputs_) {
    const Event& pass = variant.event(id);
    for (const auto& [resource, record] : inputs) {
      if (!record->rebound)
        encodeCopy(editor.before(pass.call), variant.call(pass).self, model_, resource, record->copy, resource);
    }
    const auto rebound = [&, &passInputs = inputs](ObjectId original) {
      gpu::BindGroup::Copy group = variant.descriptor<gpu::BindGroup>(original);
      for (auto entry : group.editEntries()) {
        const ObjectId* view = entry.resource().getIf<ObjectId>();
        const auto input = view ? passInputs.find(model_.resourceBehind(*view)) : passInputs.end();
        if (input != passInputs.end() && input->second->rebound)
          entry.setResource(editor.make(model_.descriptor<gpu::TextureView>(*view), input->second->copy));
      }
      return group == variant.descriptor(original) ? original : editor.make(group);
    };
    std::unordered_map<ObjectId, ObjectId> groups;
    for (uint32_t index = pass.call; index < pass.end; ++index) {
      Call& call = editor.call(index);
      if (call.op != Op::setBindGroup || call.arg(1).isNull()) continue;
      const ObjectId original = call.arg(1).object();
      if (!groups.contains(original)) groups[original] = rebound(original);
      call.editArg(1) = groups[original];
    }
  }
  return editor.finish();
}

}  // namespace framescope::webgpu
