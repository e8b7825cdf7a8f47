#include "webgpu/rewrite/repeat.hpp"

#include <algorithm>
#include <set>

#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

/// The resources that would hold something else if the calls from `first` to `last` ran twice.
std::set<ObjectId> changedByRepeating(const Model& model, uint32_t first, uint32_t last) {
  std::set<ObjectId> changed;
  for (uint32_t index = first; index <= last; ++index) {
    for (const Access& access : accessesOf(model, model.stream().frame[index])) {
      if (access.reads && access.writes) changed.insert(access.resource);
    }
  }
  return changed;
}

bool stores(const Model& model, const Event& work) {
  return std::ranges::any_of(model.bindings(work), &Binding::mayWrite);
}

void passOnEqualDepth(gpu::Pipeline::Edit pipeline) {
  if (pipeline.depthStencil().depthCompare() == "less") pipeline.editDepthStencil().setDepthCompare("less-equal");
  if (pipeline.depthStencil().depthCompare() == "greater") pipeline.editDepthStencil().setDepthCompare("greater-equal");
}

class Repeater {
 public:
  Repeater(const CallStream& stream, const Repeats& repeats, const std::set<EventId>& isolated)
      : model_(stream), repeats_(repeats), isolated_(isolated), ids_(stream), out_{stream.setup, {}} {}

  CallStream run() {
    const Calls& in = model_.stream().frame;
    for (uint32_t index = 0; index < in.size(); ++index) {
      if (eventKindOf(in[index].op) != EventKind::Pass) {
        out_.frame.insert(out_.frame.end(), countFor(in[index]), in[index]);
        continue;
      }
      uint32_t end = index, rounds = countFor(in[index]);
      for (; end + 1 < in.size() && in[end].op != Op::end; ++end) {
        if (isolated_.contains(in[end].event)) rounds = countFor(in[end]);
      }
      if (rounds == 1) {
        out_.frame.push_back(in[index]);
        continue;
      }
      repeatPass(index, end, rounds);
      index = end;
    }
    return std::move(out_);
  }

 private:
  uint32_t countFor(const Call& call) const {
    const auto found = repeats_.find(call.event);
    return found == repeats_.end() ? 1 : found->second;
  }

  ObjectId twinOf(ObjectId resource) {
    ObjectId& twin = twins_[resource];
    if (twin == ObjectId::None) twin = makeTwin(out_.setup, ids_, model_, resource);
    return twin;
  }

  void repeatPass(uint32_t first, uint32_t last, uint32_t rounds) {
    const Calls& in = model_.stream().frame;
    const ObjectId encoder = in[first].self;
    const std::set<ObjectId> changed = changedByRepeating(model_, first, last);
    for (uint32_t round = 0; round < rounds; ++round) {
      for (const ObjectId id : changed) {
        encodeCopy(out_.frame, encoder, model_, id, round == 0 ? id : twinOf(id), round == 0 ? twinOf(id) : id);
      }
      out_.frame.insert(out_.frame.end(), in.begin() + first, in.begin() + last + 1);
    }
  }

  Model model_;
  const Repeats& repeats_;
  const std::set<EventId>& isolated_;
  IdSource ids_;
  CallStream out_;
  std::unordered_map<ObjectId, ObjectId> twins_;
};

}  // namespace

uint64_t Model::bytesPutBack(const Event& event) const {
  const Model& model = *this;
  if (event.kind != EventKind::Pass && !(event.isWork() && stores(model, event))) return 0;
  const Event& pass = event.isWork() ? model.event(event.pass) : event;
  uint64_t bytes = 0;
  for (const ObjectId id : changedByRepeating(model, pass.call, event.end)) {
    bytes += model.findBuffer(id) ? model.buffer(id).size : model.texture(id).bytes();
  }
  return bytes;
}

CallStream repeatEvents(CallStream stream, const Repeats& repeats) {
  std::set<EventId> storing;
  std::set<ObjectId> pipelines;
  {
    const Model model(stream);
    for (const Event& event : model.events()) {
      if (!event.isWork() || !repeats.contains(event.id)) continue;
      if (stores(model, event)) {
        storing.insert(event.id);
      } else {
        pipelines.insert(model.pipeline(event));
      }
    }
  }
  for (Call& call : stream.setup) {
    if (pipelines.contains(call.result)) passOnEqualDepth(gpu::Pipeline::Edit(call));
  }
  // Resources can be saved and put back only between passes.
  stream = splitPasses(std::move(stream), [&](EventId event) { return storing.contains(event); });
  return Repeater(stream, repeats, storing).run();
}

}  // namespace framescope::webgpu
