#include "frame/unread.hpp"

#include <algorithm>

namespace framescope::frame {
namespace {

bool isWrittenByGpu(const ResourceUses& uses, ObjectId id) { return uses.writtenByGpu(id, UINT32_MAX); }

bool isReadFirst(const ResourceUses& uses, ObjectId id) { return !uses.of(id).empty() && uses.of(id)[0].reads; }

}  // namespace

std::map<uint32_t, std::vector<UseOf>> usesByWork(const Model& model, const ResourceUses& uses) {
  std::map<uint32_t, std::vector<UseOf>> byWork;
  const auto add = [&](ObjectId id) {
    for (const ResourceUse& use : uses.of(id)) {
      if (use.event || use.use != Use::Upload)
        byWork[use.event ? model.event(outermostOf(model, use.event)).call : use.call].push_back({id, use});
    }
  };
  for (const auto& [id, texture] : model.textures()) add(id);
  for (const auto& [id, buffer] : model.buffers()) add(id);
  return byWork;
}

bool replacesAll(const Model& model, const UseOf& each) {
  const Texture* texture = model.findTexture(each.resource);
  return each.use.use == Use::Attachment && each.use.writes && !each.use.reads && texture && texture->mipLevels == 1 &&
         texture->size.layers == 1;
}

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
  const auto byWork = usesByWork(model, uses);
  for (const auto& [call, own] : byWork) {
    for (const auto& [id, use] : own) {
      if (use.use == Use::Read) wanted.insert(id);
    }
  }
  for (const auto& [id, texture] : model.textures()) {
    if (texture.canvas) wanted.insert(id);
  }
  const std::set<ObjectId> always = wanted;
  std::set<EventId> unread;
  for (auto later = byWork.rbegin(); later != byWork.rend(); ++later) {
    const std::vector<UseOf>& own = later->second;
    const EventId work = outermostOf(model, own[0].use.event);
    const auto writes = [](const UseOf& each) { return each.use.writes; };
    const auto matters = [&](const UseOf& each) {
      return (writes(each) && wanted.contains(each.resource)) || each.use.use == Use::Read;
    };
    if (work && std::ranges::any_of(own, writes) && std::ranges::none_of(own, matters)) {
      unread.insert(work);
      continue;
    }
    for (const UseOf& each : own) {
      if (replacesAll(model, each) && !always.contains(each.resource)) wanted.erase(each.resource);
    }
    for (const auto& [id, use] : own) {
      if (use.reads && use.use != Use::DepthTest) wanted.insert(id);
    }
  }
  return unread;
}

}  // namespace framescope::frame
