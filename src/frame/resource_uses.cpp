#include "frame/resource_uses.hpp"

#include <algorithm>

namespace framescope::frame {

void ResourceUses::add(ObjectId resource, const ResourceUse& use) {
  std::vector<ResourceUse>& uses = uses_[resource];
  const auto same = std::ranges::lower_bound(uses, use.call, {}, &ResourceUse::call);
  if (same == uses.end() || same->call != use.call) return void(uses.insert(same, use));
  same->reads |= use.reads;
  same->writes |= use.writes;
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

}  // namespace framescope::frame
