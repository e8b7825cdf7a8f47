#include "frame/unread.hpp"

#include <algorithm>

namespace framescope::frame {
namespace {

bool isWrittenByGpu(const ResourceUses& uses, ObjectId id) { return uses.writtenByGpu(id, UINT32_MAX); }

bool isReadFirst(const ResourceUses& uses, ObjectId id) { return !uses.of(id).empty() && uses.of(id)[0].reads; }

}  // namespace

std::set<ObjectId> mayCarryOver(const Model& model, const ResourceUses& uses) {
  std::set<std::string> shapesReadFirst;
  std::set<uint64_t> sizesReadFirst;
  for (const auto& [id, texture] : model.textures()) {
    if (isReadFirst(uses, id) && uses.of(id)[0].use != Use::Attachment) shapesReadFirst.insert(texture.description());
  }
  for (const auto& [id, buffer] : model.buffers()) {
    if (isReadFirst(uses, id)) sizesReadFirst.insert(buffer.size);
  }
  std::set<ObjectId> carried;
  for (const auto& [id, texture] : model.textures()) {
    if (!texture.canvas && isWrittenByGpu(uses, id) &&
        (isReadFirst(uses, id) || shapesReadFirst.contains(texture.description())))
      carried.insert(id);
  }
  for (const auto& [id, buffer] : model.buffers()) {
    if (isWrittenByGpu(uses, id) && sizesReadFirst.contains(buffer.size)) carried.insert(id);
  }
  return carried;
}

std::set<EventId> unreadWork(const Model& model, const ResourceUses& uses, std::set<ObjectId> wanted) {
  std::map<EventId, std::vector<std::pair<ObjectId, ResourceUse>>, std::greater<>> byWork;
  const auto gather = [&](ObjectId id) {
    for (const ResourceUse& use : uses.of(id)) {
      if (use.event) byWork[outermostOf(model, use.event)].emplace_back(id, use);
      if (use.use == Use::Read) wanted.insert(id);
    }
  };
  for (const auto& [id, buffer] : model.buffers()) gather(id);
  for (const auto& [id, texture] : model.textures()) {
    gather(id);
    if (texture.canvas) wanted.insert(id);
  }
  const std::set<ObjectId> always = wanted;
  std::set<EventId> unread;
  for (const auto& [work, own] : byWork) {
    const auto writes = [](const auto& each) { return each.second.writes; };
    const auto matters = [&](const auto& each) {
      return (writes(each) && wanted.contains(each.first)) || each.second.use == Use::Read;
    };
    if (std::ranges::any_of(own, writes) && std::ranges::none_of(own, matters)) {
      unread.insert(work);
      continue;
    }
    for (const auto& [id, use] : own) {
      const Texture* texture = model.findTexture(id);
      const bool isAll = texture && texture->mipLevels == 1 && texture->size.layers == 1;
      if (use.writes && !use.reads && isAll && use.use == Use::Attachment && !always.contains(id)) wanted.erase(id);
    }
    for (const auto& [id, use] : own) {
      if (use.reads && use.use != Use::DepthTest) wanted.insert(id);
    }
  }
  return unread;
}

}  // namespace framescope::frame
