#include "webgpu/model/fixed_passes.hpp"

#include <algorithm>

#include "webgpu/model/access.hpp"
#include "webgpu/model/texture_uses.hpp"

namespace framescope::webgpu {

std::set<EventId> passesWithFixedInputs(const Model& model, ShaderUses& shaders, const std::set<ObjectId>& uploaded) {
  // Both by the pass, or by the copy that stands alone.
  std::map<EventId, std::set<ObjectId>> reads;
  std::map<ObjectId, std::set<EventId>> writers;
  std::set<EventId> writeStorage;
  for (const Event& event : model.events()) {
    if (event.frame > 0) break;
    const EventId owner = event.pass ? event.pass : event.id;
    for (const BindingUse& use : event.isWork() ? shaders.of(event) : std::vector<BindingUse>()) {
      reads[owner].insert(use.resource);
      if (!use.usage.writes) continue;
      writers[use.resource].insert(owner);
      writeStorage.insert(owner);
    }
    for (const Access& access : accessesOf(model, event)) {
      if (access.use == Use::Binding) continue;
      if (access.reads) reads[owner].insert(access.resource);
      if (access.writes) writers[access.resource].insert(owner);
    }
  }
  std::set<EventId> fixed;
  if (uploaded.empty() && writeStorage.empty()) return fixed;
  const auto stays = [&](ObjectId resource) {
    const Buffer* buffer = model.findBuffer(resource);
    return !uploaded.contains(resource) && !(buffer && (buffer->usage & buffer_usage::kMapWrite)) &&
           std::ranges::all_of(writers[resource], [&](EventId writer) { return fixed.contains(writer); });
  };
  for (const Event& pass : model.events()) {
    if (pass.frame > 0 || !model.isRenderPass(pass) || writeStorage.contains(pass.id)) continue;
    const auto isOwn = [&](ObjectId texture) { return !model.texture(texture).canvas && writers[texture].size() == 1; };
    const auto keeps = [&](const Attachment& attachment) {
      return !attachment.loads && (!attachment.stores || isOwn(attachment.view.texture)) &&
             (!attachment.resolve || isOwn(attachment.resolve->texture));
    };
    if (std::ranges::all_of(attachmentsOf(model, pass), keeps) && std::ranges::all_of(reads[pass.id], stays))
      fixed.insert(pass.id);
  }
  return fixed;
}

}  // namespace framescope::webgpu
