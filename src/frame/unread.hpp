#pragma once

#include <set>

#include "frame/model.hpp"
#include "frame/resource_uses.hpp"

namespace framescope::frame {

/// The pass that an event is in, or else the event.
inline EventId outermostOf(const Model& model, EventId event) {
  return event && model.event(event).pass ? model.event(event).pass : event;
}

struct UseOf {
  ObjectId resource;
  ResourceUse use;
};

/// By the call at which each pass, copy, query resolve or mapping starts. Uploads that are no events are left out.
std::map<uint32_t, std::vector<UseOf>> usesByWork(const Model& model, const ResourceUses& uses);

/// Whether nothing is left of what the resource held before.
bool replacesAll(const Model& model, const UseOf& each);

/// The written resources that a later frame may read: those that this one reads before it writes them, and those that
/// are shaped like one that it reads first, as the two halves of a ping-pong are.
std::set<ObjectId> mayCarryOver(const Model& model, const ResourceUses& uses);

/// The passes and copies that write something, of which nothing reaches `wanted`, a canvas or the page.
std::set<EventId> unreadWork(const Model& model, const ResourceUses& uses, std::set<ObjectId> wanted);

}  // namespace framescope::frame
