#include "webgpu/model/resource_uses.hpp"

#include <algorithm>

namespace framescope::webgpu {

ResourceUses::ResourceUses(const Model& model) {
  ShaderUses shaders(model);
  const Calls& calls = model.stream().frame;
  for (uint32_t index = 0; index < calls.size(); ++index) {
    const Event* event = model.findEvent(calls[index].event);
    if (!event && calls[index].op != Op::writeBuffer && calls[index].op != Op::writeTexture) continue;
    for (const Access& access : event ? accessesOf(model, *event) : accessesOf(model, calls[index])) {
      if (access.use == Use::Binding) continue;
      add(access.resource,
          {calls[index].event, index, event ? event->end : index, access.use, access.reads, access.writes});
    }
    if (!event || !event->isWork()) continue;
    for (const BindingUse& bound : shaders.of(*event)) {
      const bool onlyStores = bound.usage.storage && bound.usage.writes && !bound.usage.loaded;
      if (bound.resource != ObjectId::None)
        add(bound.resource, {event->id, index, index, Use::Binding, !onlyStores, bound.usage.writes});
    }
  }
}

void ResourceUses::add(ObjectId resource, const ResourceUse& use) {
  std::vector<ResourceUse>& uses = uses_[resource];
  if (uses.empty() || uses.back().call != use.call) return uses.push_back(use);
  uses.back().reads |= use.reads;
  uses.back().writes |= use.writes;
}

const std::vector<ResourceUse>& ResourceUses::of(ObjectId resource) const {
  static const std::vector<ResourceUse> none;
  const auto found = uses_.find(resource);
  return found == uses_.end() ? none : found->second;
}

uint32_t ResourceUses::settledAt(ObjectId resource, uint32_t calls) const {
  uint32_t settled = 0;
  for (const ResourceUse& use : of(resource)) {
    // A pass may discard even an attachment that it only reads.
    if (use.call < calls && (use.writes || use.end > use.call))
      settled = std::max(settled, std::min(calls, use.end + 1));
  }
  return settled;
}

bool ResourceUses::writtenByGpu(ObjectId resource, uint32_t calls) const {
  return std::ranges::any_of(of(resource),
                             [&](const ResourceUse& use) { return use.event && use.writes && use.call < calls; });
}

}  // namespace framescope::webgpu
