// Gathers what the calls alone show of waste and mistakes.
#include <algorithm>
#include <set>

#include "webgpu/model/access.hpp"
#include "webgpu/model/fixed_passes.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/rewrite/experiments/shared/texture_data.hpp"

namespace framescope::webgpu {
namespace {

void findRedundantState(const Model& model, Habits& habits) {
  const Calls& calls = model.stream().frame;
  PassState state;
  for (uint32_t index = 0; index < calls.size(); ++index) {
    const Call& call = calls[index];
    // Bundles begin with no state and leave none, so what they and the calls after them set is needed.
    if (call.fromBundle || eventKindOf(call.op) == EventKind::Pass) {
      state.reset();
      continue;
    }
    const auto same = [&](uint32_t earlier) {
      return calls[earlier].op == call.op && calls[earlier].args == call.args;
    };
    if (call.op != Op::setImmediates && std::ranges::any_of(state.calls(), same))
      ++habits.redundantCalls[nameOf(call.op)];
    state.follow(calls, index);
  }
}

/// Whether the next thing that touches the attachment, going on into the same frame again, needs what it holds.
bool isReadLater(const Model& model, const std::vector<std::pair<const Event*, Access>>& accesses, const Event& pass) {
  const size_t next =
      std::ranges::find_if(accesses, [&](const auto& each) { return each.first->call > pass.end; }) - accesses.begin();
  for (size_t step = 0; step < accesses.size(); ++step) {
    const Access& access = accesses[(next + step) % accesses.size()].second;
    if (access.reads || model.texture(access.resource).canvas) return true;
    if (access.replaces) return false;
  }
  return false;
}

void findUnreadAttachments(const Model& model, Habits& habits) {
  std::map<ObjectId, std::vector<std::pair<const Event*, Access>>> accesses;
  for (const Event& event : model.events()) {
    for (const Access& access : accessesOf(model, event)) {
      if (model.findTexture(access.resource)) accesses[access.resource].emplace_back(&event, access);
    }
  }
  std::set<ObjectId> told;
  for (const Event& pass : model.events()) {
    for (const Attachment& attachment : attachmentsOf(model, pass)) {
      const Texture& texture = model.texture(attachment.view.texture);
      if (!attachment.stores || isReadLater(model, accesses[texture.id], pass) || !told.insert(texture.id).second)
        continue;
      habits.unreadTargets.push_back(
          {pass.id, texture.id, attachment.slot ? "storeOp: 'discard'" : "depthStoreOp: 'discard'"});
    }
  }
}

/// Follows what the page's uploads leave in buffers and textures.
class UploadTracker {
 public:
  UploadTracker(const Model& model, Habits& habits) : model_(model), shaders_(model), habits_(habits) {}

  /// Those that an upload has changed.
  const std::set<ObjectId>& changed() const { return changed_; }

  void follow(const Call& call) {
    if (call.op == Op::writeBuffer) return note(call.arg(0).object(), call.arg(2).blob(), repeatsBuffer(call));
    if (call.op == Op::writeTexture)
      return note(gpu::WriteTexture{call}.destination().texture(), call.arg(1).blob(), repeatsTexture(call));
    if (const Event* event = model_.findEvent(call.event); event && event->isWork()) {
      for (const BindingUse& use : shaders_.of(*event)) {
        if (use.usage.writes) unknown_.insert(use.resource);
      }
    } else if (call.op != Op::setBindGroup) {
      for (const Access& access : accessesOf(model_, call)) {
        if (access.writes) unknown_.insert(access.resource);
      }
    }
  }

 private:
  void note(ObjectId resource, const Blob& blob, bool repeats) {
    if (!repeats) changed_.insert(resource);
    if (!repeats || blob.size() == 0) return;
    habits_.unchangedBytes[resource] += blob.size();
    ++habits_.unchangedUploads;
  }

  bool repeatsBuffer(const Call& call) {
    const Buffer* buffer = model_.findBuffer(call.arg(0).object());
    if (!buffer || unknown_.contains(buffer->id) || (buffer->usage & buffer_usage::kMapWrite)) return false;
    const auto [found, isNew] = buffers_.try_emplace(buffer->id);
    Bytes& held = found->second;
    const auto put = [&](uint64_t offset, const Bytes& bytes) {
      held.resize(std::max<uint64_t>(held.size(), offset + bytes.size()));
      std::ranges::copy(bytes, held.data() + offset);
    };
    const auto fits = [&](uint64_t offset, const Blob& blob) {
      return offset <= buffer->size && blob.size() <= buffer->size - offset;
    };
    for (const Call* step : model_.contents(buffer->id)) {
      const uint64_t offset = gpu::BufferRegion(step->arg(0)).offset();
      if (isNew && fits(offset, step->arg(1).blob())) put(offset, step->arg(1).blob().read());
    }
    const uint64_t offset = call.arg(1).u64();
    if (!fits(offset, call.arg(2).blob())) return false;
    const Bytes bytes = call.arg(2).blob().read();
    const bool same =
        offset + bytes.size() <= held.size() && std::equal(bytes.begin(), bytes.end(), held.data() + offset);
    put(offset, bytes);
    return same;
  }

  /// The same call as the last upload to it, or a whole first level that is as it was before the frame.
  bool repeatsTexture(const Call& call) {
    const gpu::WriteTexture write{call};
    const Texture* texture = model_.findTexture(write.destination().texture());
    if (!texture || unknown_.contains(texture->id)) return false;
    if (const Call* last = std::exchange(lastUploads_[texture->id], &call)) return last->args == call.args;
    const bool whole = write.destination().mipLevel() == 0 && write.size() == texture->size;
    if (!whole || texture->dimension != "2d" || texture->format->depthOrStencil() ||
        model_.contents(texture->id).empty())
      return false;
    const TextureData before = TextureData::of(model_, *texture);
    const Bytes bytes = call.arg(1).blob().read();
    const uint64_t rows = texture->size.height / texture->format->blockHeight,
                   rowBytes = before.levels[0][0].size() / rows;
    const auto layout = write.dataLayout();
    for (uint64_t row = 0; row < rows * texture->size.layers; ++row) {
      const uint64_t at =
          layout.offset() + (row / rows * layout.rowsPerImage(rows) + row % rows) * layout.bytesPerRow();
      const uint8_t* held = &before.levels[0][row / rows][row % rows * rowBytes];
      if (at > bytes.size() || rowBytes > bytes.size() - at || !std::equal(held, held + rowBytes, bytes.data() + at))
        return false;
    }
    return true;
  }

  const Model& model_;
  ShaderUses shaders_;
  std::map<ObjectId, Bytes> buffers_;
  std::map<ObjectId, const Call*> lastUploads_;
  /// Written by the GPU, so what they hold is no longer known.
  std::set<ObjectId> unknown_;
  std::set<ObjectId> changed_;
  Habits& habits_;
};

void findSmallWorkgroups(const Model& model, ShaderUses& shaders, Habits& habits) {
  std::map<ObjectId, uint64_t> sizes;
  for (const Event& event : model.events()) {
    const Call& call = model.call(event);
    if (call.op != Op::dispatchWorkgroups || !model.findCreation(model.pipeline(event))) continue;
    const auto [size, isNew] = sizes.try_emplace(model.pipeline(event), 0);
    if (const auto [module, entry] = shaders.stage(size->first, Stage::Compute); isNew && entry) {
      wgsl::PipelineConstants constants;
      for (const auto& [name, value] : model.pipelineOf(event).compute().constants()) constants[name] = value.number();
      size->second = 1;
      for (const wgsl::Expr* axis : entry->function->attribute("workgroup_size")->args)
        size->second *= module->evaluate(*axis, constants).value_or(wgsl::Scalar{}).integer;
    }
    if (size->second > 0 && size->second <= kLeastLanes / 2)
      habits.smallWorkgroups[event.id] = {size->second, call.arg(0).u64() * call.arg(1).u64(1) * call.arg(2).u64(1)};
  }
}

/// The probe adds these two flags, so the page ran without them.
void findMissingUsage(const Model& model, Habits& habits) {
  std::set<std::pair<ObjectId, Use>> seen;
  for (const Call& call : model.stream().frame) {
    for (const Access& access : accessesOf(model, call)) {
      const Texture* texture = model.findTexture(access.resource);
      const bool copied = access.use == Use::CopySource, bound = access.use == Use::Binding && texture;
      if ((!copied && !bound) || !seen.insert({access.resource, access.use}).second) continue;
      using namespace texture_usage;
      const uint32_t needed = !texture ? buffer_usage::kCopySrc : copied ? kCopySrc : kTextureBinding | kStorageBinding;
      if ((texture ? texture->usage : model.buffer(access.resource).usage) & needed) continue;
      habits.missingUsages.push_back({call.event, access.resource, copied, copied ? "COPY_SRC" : "TEXTURE_BINDING"});
    }
  }
}

}  // namespace

Habits OpenCapture::habits() const {
  Habits habits{.makingAhead = "createRenderPipelineAsync or createComputePipelineAsync"};
  for (const auto& [id, op] : madeInFrame_) {
    if (op == Op::createRenderPipeline || op == Op::createComputePipeline) habits.pipelinesMade.push_back(id);
    if (op == Op::createBuffer || op == Op::createTexture) habits.resourcesMade.push_back(id);
    habits.bindGroupsMade += op == Op::createBindGroup;
  }
  findMissingUsage(model_, habits);
  findUnreadAttachments(model_, habits);
  findRedundantState(model_, habits);
  UploadTracker uploads(model_, habits);
  for (const Call& call : stream_.frame) uploads.follow(call);
  findSmallWorkgroups(model_, shaders_, habits);
  habits.passesWithFixedInputs = passesWithFixedInputs(model_, shaders_, uploads.changed());
  return habits;
}

}  // namespace framescope::webgpu
