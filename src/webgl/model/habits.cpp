// Gathers what the calls alone show of waste.
#include "webgl/model/open_capture.hpp"

namespace framescope::webgl {
namespace {

/// Follows what the page's uploads leave in buffers, and the last upload to each texture.
class UploadWatch {
 public:
  UploadWatch(const State& start, Habits& habits) : start_(start), habits_(habits) {}

  void follow(const Call& call, const State& state) {
    for (const Access& access : accessesOf(state, call)) {
      if (access.writes && access.use != Use::Upload) unknown_.insert(access.resource);
      const auto data =
          std::ranges::find_if(call.args, [](const Value& each) { return each.getIf<Blob>() != nullptr; });
      if (access.use != Use::Upload || data == call.args.end() || unknown_.contains(access.resource)) continue;
      const Blob& blob = data->blob();
      const bool repeats = state.buffers.contains(access.resource) ? repeatsBuffer(access.resource, call, blob)
                                                                   : repeatsTexture(access.resource, call);
      if (!repeats || blob.size() == 0) continue;
      ++habits_.unchangedUploads;
      habits_.unchangedBytes[access.resource] += blob.size();
    }
  }

 private:
  bool repeatsBuffer(ObjectId id, const Call& call, const Blob& blob) {
    const auto [entry, isNew] = buffers_.try_emplace(id);
    Bytes& held = entry->second;
    if (const std::optional<Blob>& before = start_.buffers.at(id).contents; isNew && before) held = before->read();
    Bytes bytes = blob.read();
    if (call.op == Op::glBufferData) return std::exchange(held, bytes) == bytes;
    const size_t offset = countIn(call.arg(1));
    if (offset + bytes.size() > held.size()) return false;
    const bool same = std::equal(bytes.begin(), bytes.end(), held.data() + offset);
    std::ranges::copy(bytes, held.data() + offset);
    return same;
  }

  bool repeatsTexture(ObjectId id, const Call& call) {
    const auto isSame = [&](const Call& other) { return other.op == call.op && other.args == call.args; };
    const Call* last = std::exchange(lastUploads_[id], &call);
    return last ? isSame(*last) : std::ranges::any_of(start_.surface(id).contents, isSame);
  }

  const State& start_;
  Habits& habits_;
  std::map<ObjectId, Bytes> buffers_;
  std::map<ObjectId, const Call*> lastUploads_;
  std::set<ObjectId> unknown_;
};

/// Renderbuffers that a pass leaves, and whose next use, going on into the same frame again, is a clear.
void findUnreadRenderbuffers(const Model& model, const std::set<ObjectId>& invalidated, Habits& habits) {
  for (const auto& [id, surface] : model.end().surfaces) {
    if (surface.isTexture() || surface.ofCanvas || invalidated.contains(id) ||
        model.end().context(surface.context).version() == 1)
      continue;
    std::vector<ResourceUse> uses = model.uses().of(id);
    // A pass's tests need its depth only while it lasts.
    std::erase_if(uses, [](const ResourceUse& use) { return use.use == Use::DepthTest; });
    for (size_t index = 0; index < uses.size() && model.findTexture(id); ++index) {
      if (uses[index].use != Use::Attachment || uses[(index + 1) % uses.size()].reads) continue;
      habits.unreadTargets.push_back({uses[index].event, id, "gl.invalidateFramebuffer() after the pass"});
      break;
    }
  }
}

}  // namespace

Habits OpenCapture::habits() const {
  Habits habits{.makingAhead = "KHR_parallel_shader_compile, and use it once COMPLETION_STATUS_KHR is true"};
  State state = flat_.scene.start;
  UploadWatch uploads(flat_.scene.start, habits);
  std::set<ObjectId> invalidated;
  for (const Call& call : flat_.scene.frame) {
    const ObjectId made = call.op == Op::glMade ? call.arg(0).object() : ObjectId::None;
    if (state.programs.contains(made)) habits.pipelinesMade.push_back(made);
    if (model_.findBuffer(made) || model_.findTexture(made)) habits.resourcesMade.push_back(made);
    uploads.follow(call, state);
    for (const Access& access :
         nameOf(call.op).starts_with("gl.invalidate") ? accessesOf(state, call) : std::vector<Access>{})
      invalidated.insert(access.resource);
    if (!state.follow(call)) ++habits.redundantCalls[nameOf(call.op)];
  }
  findUnreadRenderbuffers(model_, invalidated, habits);
  return habits;
}

}  // namespace framescope::webgl
