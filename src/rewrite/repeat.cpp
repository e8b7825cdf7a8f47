#include "rewrite/repeat.hpp"

#include <set>

#include "frame/access.hpp"
#include "rewrite/copy_resource.hpp"
#include "rewrite/split_passes.hpp"

namespace framescope::rewrite {
namespace {

using frame::Event;
using frame::EventKind;
using frame::Model;

/// The resources that would hold something else if the calls from `first` to `last` ran twice.
std::set<ObjectId> changedByRepeating(const Model& model, uint32_t first, uint32_t last) {
  std::set<ObjectId> changed;
  for (uint32_t index = first; index <= last; ++index) {
    for (const frame::Access& access : accessesOf(model, model.stream().frame[index])) {
      if (access.reads && access.writes) changed.insert(access.resource);
    }
  }
  return changed;
}

void passOnEqualDepth(Call& pipeline) {
  const std::string test(pipeline.arg(0)["depthStencil"]["depthCompare"].text());
  if (test == "less" || test == "greater") pipeline.editArg(0).at("depthStencil").at("depthCompare") = test + "-equal";
}

class Repeater {
 public:
  Repeater(const CallStream& stream, const Repeats& repeats, const std::set<EventId>& isolated)
      : model_(stream), repeats_(repeats), isolated_(isolated), ids_(stream), out_{stream.setup, {}} {}

  CallStream run() {
    const Calls& in = model_.stream().frame;
    for (uint32_t index = 0; index < in.size(); ++index) {
      if (frame::eventKindOf(in[index].op) != EventKind::Pass) {
        append(index, index, true);
        continue;
      }
      uint32_t end = index;
      bool holdsIsolated = false;
      for (; end + 1 < in.size() && in[end].op != Op::end; ++end) holdsIsolated |= isolated_.contains(in[end].event);
      if (holdsIsolated || repeats_.contains(in[index].event)) {
        repeatPass(index, end);
      } else {
        append(index, end, true);
      }
      index = end;
    }
    return std::move(out_);
  }

 private:
  uint32_t countFor(const Call& call) const {
    const auto found = repeats_.find(call.event);
    return found == repeats_.end() ? 1 : found->second;
  }

  void append(uint32_t first, uint32_t last, bool timed) {
    for (uint32_t index = first; index <= last; ++index) {
      Call call = model_.stream().frame[index];
      if (!timed) call.event = 0;
      out_.frame.insert(out_.frame.end(), frame::eventKindOf(call.op) == EventKind::Pass ? 1 : countFor(call), call);
    }
  }

  ObjectId twinOf(ObjectId resource) {
    ObjectId& twin = twins_[resource];
    if (twin == ObjectId::None) twin = makeTwin(out_.setup, ids_, model_, resource);
    return twin;
  }

  void repeatPass(uint32_t first, uint32_t last) {
    const Call& begin = model_.stream().frame[first];
    const std::set<ObjectId> changed = changedByRepeating(model_, first, last);
    for (const ObjectId id : changed) encodeCopy(out_.frame, begin.self, model_, id, id, twinOf(id));
    for (uint32_t round = 0; round < countFor(begin); ++round) append(first, last, true);
    for (const ObjectId id : changed) encodeCopy(out_.frame, begin.self, model_, id, twinOf(id), id);
    if (!changed.empty()) append(first, last, false);
  }

  Model model_;
  const Repeats& repeats_;
  const std::set<EventId>& isolated_;
  frame::IdSource ids_;
  CallStream out_;
  std::unordered_map<ObjectId, ObjectId> twins_;
};

}  // namespace

CallStream repeatEvents(CallStream stream, const Repeats& repeats) {
  std::set<EventId> storing;
  std::set<ObjectId> pipelines;
  {
    const Model model(stream);
    for (const Event& event : model.events()) {
      if (!event.isWork() || !(repeats.contains(event.id) || repeats.contains(event.pass))) continue;
      pipelines.insert(model.pipeline(event));
      for (const frame::Binding& binding : model.bindings(event)) {
        if (binding.mayWrite && repeats.contains(event.id)) storing.insert(event.id);
      }
    }
  }
  for (Call& call : stream.setup) {
    if (pipelines.contains(call.result)) passOnEqualDepth(call);
  }
  // Resources can be saved and put back only between passes.
  stream = splitPasses(std::move(stream), [&](EventId event) { return storing.contains(event); });
  return Repeater(stream, repeats, storing).run();
}

}  // namespace framescope::rewrite
