#include "webgpu/rewrite/experiments/shared/targets.hpp"

#include <algorithm>

namespace framescope::webgpu {

ObjectId TargetGroups::root(ObjectId texture) const {
  for (auto parent = parents_.find(texture); parent != parents_.end(); parent = parents_.find(texture))
    texture = parent->second;
  return texture;
}

void TargetGroups::link(ObjectId one, ObjectId other) {
  if (root(one) != root(other)) parents_[root(other)] = root(one);
}

void TargetGroups::linkCopies() {
  for (const Call& call : subject_.model.stream().frame) {
    const gpu::CopyTextureToTexture copy{call};
    if (call.op == Op::copyTextureToTexture) link(copy.source().texture(), copy.destination().texture());
  }
}

void TargetGroups::linkAttachments(bool withResolves) {
  for (const Event* pass : subject_.renderPasses()) {
    const std::vector<Attachment> attachments = attachmentsOf(subject_.model, *pass);
    for (const Attachment& attachment : attachments) {
      link(attachments[0].view.texture, attachment.view.texture);
      if (withResolves && attachment.resolve) link(attachment.view.texture, attachment.resolve->texture);
    }
  }
}

void TargetGroups::block(ObjectId texture, std::string_view reason) {
  if (!reason.empty()) obstacles_.try_emplace(root(texture), fmt::format("{} {}", subject_.nameOf(texture), reason));
}

std::string TargetGroups::obstacle(ObjectId texture) const {
  const auto inGroup = [&](ObjectId other) { return root(other) == root(texture); };
  if (!subject_.onlyTargets.empty() && std::ranges::none_of(subject_.onlyTargets, inGroup)) return "is left as it is";
  const auto found = obstacles_.find(root(texture));
  return found == obstacles_.end() ? "" : found->second;
}

bool TargetGroups::changes(ObjectId texture) const {
  const ObjectId group = root(texture);
  return obstacle(texture).empty() && std::ranges::any_of(subject_.textures, [&](const auto& entry) {
           return entry.second.attached && root(entry.first) == group;
         });
}

std::string_view obstacleToRemaking(const TextureUse& use) {
  if (use.shaders.storage) return "is also a storage texture";
  if (use.asBytes) return "is copied to or from bytes";
  return use.carriesOver ? "keeps contents from before the frame" : "";
}

void dropReadbacks(const Subject& subject, const TargetGroups& groups, StreamEditor& editor) {
  for (const Event& event : subject.model.events()) {
    const Call& call = subject.model.call(event);
    if (call.op == Op::copyTextureToBuffer && groups.changes(gpu::CopyTextureToBuffer{call}.source().texture()))
      editor.remove(event.call);
  }
}

std::string nameOfTarget(const Subject& subject, const Attachment& attachment) {
  return subject.nameOf(attachment.resolve.value_or(attachment.view).texture);
}

void shareWithDraws(const Subject& subject, Variant& variant) {
  for (const Event* draw : subject.draws()) variant.effects[draw->id] = variant.effects[draw->pass];
}

}  // namespace framescope::webgpu
