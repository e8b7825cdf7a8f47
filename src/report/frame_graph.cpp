#include <algorithm>

#include "frame/unread.hpp"
#include "report/debugging.hpp"

namespace framescope::report {
namespace {

void addOnce(std::vector<uint32_t>& ids, ObjectId id) {
  if (std::ranges::count(ids, numberOf(id)) == 0) ids.push_back(numberOf(id));
}

}  // namespace

results::FrameGraph frameGraph(const frame::Model& model, const frame::ResourceUses& uses) {
  results::FrameGraph graph;
  // Those since each was last replaced whole.
  std::map<ObjectId, std::vector<uint32_t>> writers;
  const auto markRead = [&](ObjectId id) {
    for (const uint32_t writer : writers[id]) std::erase(graph.nodes[writer].unread, numberOf(id));
  };
  for (const auto& [call, own] : usesByWork(model, uses)) {
    const auto index = static_cast<uint32_t>(graph.nodes.size());
    const frame::ResourceUse& lead = own[0].use;
    graph.nodes.push_back({outermostOf(model, lead.event), lead.event    ? "event"
                                                           : lead.writes ? "query resolve"
                                                                         : "mapping"});
    results::GraphNode& node = graph.nodes.back();
    for (const auto& [id, use] : own) {
      std::vector<uint32_t>& earlier = writers[id];
      const auto other = std::find_if(earlier.rbegin(), earlier.rend(), [&](uint32_t each) { return each != index; });
      if (use.reads && other != earlier.rend() && std::ranges::count(node.reads, numberOf(id)) == 0)
        node.after.push_back({*other, numberOf(id)});
      if (use.reads) addOnce(node.reads, id);
      if (use.reads) markRead(id);
      if (!use.writes) continue;
      if (replacesAll(model, {id, use})) earlier.clear();
      if (earlier.empty() || earlier.back() != index) earlier.push_back(index);
      addOnce(node.writes, id);
      addOnce(node.unread, id);
    }
    const bool resolves =
        std::ranges::any_of(own, [](const frame::UseOf& each) { return each.use.use == frame::Use::Resolve; });
    for (const auto& [id, use] : own) {
      if (resolves && use.use == frame::Use::Attachment && !model.texture(id).format->depthOrStencil()) markRead(id);
    }
  }
  for (const ObjectId id : mayCarryOver(model, uses)) markRead(id);
  for (const auto& [id, texture] : model.textures()) {
    if (texture.canvas) markRead(id);
  }
  return graph;
}

}  // namespace framescope::report
