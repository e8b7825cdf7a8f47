#include "webgpu/rewrite/watch_region.hpp"

#include <algorithm>

#include "webgpu/model/access.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

using StepKind = WatchedStep::Kind;

/// The passes that draw to that mip and layer, each with the resolve targets by which it does, by slot. One whose
/// samples are resolved only by a later pass has that one's.
using DrawingPasses = std::map<EventId, std::map<uint32_t, ObjectId>>;

DrawingPasses drawingPasses(const Model& model, ObjectId texture, uint32_t mipLevel, uint32_t layer) {
  DrawingPasses passes;
  const ResourceUses uses = usesIn(model);
  // By the multisampled texture that a later pass loads.
  std::map<ObjectId, ObjectId> resolvedLater;
  for (auto event = model.events().rbegin(); event != model.events().rend(); ++event) {
    // Resolving sooner would change what such an event finds.
    if (!resolvedLater.empty() && !event->isScope() &&
        std::ranges::count(uses.of(texture), event->id, &ResourceUse::event) > 0) {
      resolvedLater.clear();
    }
    const auto colours = gpu::RenderPass(model.call(*event)).colorAttachments();
    const bool usesTexture = std::ranges::any_of(uses.of(texture), [&](const ResourceUse& use) {
      return use.call > event->call && use.call < event->end && use.use == Use::Binding;
    });
    for (const Attachment& attachment : attachmentsOf(model, *event)) {
      const uint32_t slot = attachment.slot.value_or(0), slice = attachment.slot ? colours[slot].depthSlice() : 0;
      const auto isIt = [&](const View& view) {
        return view.texture == texture && view.baseMipLevel == mipLevel && view.baseLayer + slice == layer;
      };
      if (isIt(attachment.view)) passes[event->id];
      const auto later = resolvedLater.extract(attachment.view.texture);
      const bool resolves = attachment.resolve && isIt(*attachment.resolve);
      if (!resolves && (!later || attachment.resolve || usesTexture)) continue;
      const ObjectId target = resolves ? ObjectId(colours[slot].resolveTarget()) : later.mapped();
      passes[event->id][slot] = target;
      if (attachment.loads) resolvedLater[attachment.view.texture] = target;
    }
  }
  return passes;
}

/// Copies a stream whose watched work has passes to itself. A read needs all earlier work submitted, so encoders are
/// ended wherever one falls, and debug groups, which could not span that, are dropped.
class RegionWatcher {
 public:
  RegionWatcher(const Model& model, ObjectId texture, const TextureRegion& region, const std::set<EventId>& work)
      : model_(model),
        split_(splitPasses(model.stream(), [&](EventId event) { return work.contains(event); })),
        ids_(split_),
        read_{Op::read, texture, {region.toValue()}},
        work_(work),
        passes_(drawingPasses(model, texture, region.mipLevel, region.origin.z)) {}

  WatchedStream run() {
    const Calls& in = split_.frame;
    for (size_t index = 0; index < in.size();) {
      size_t end = index;
      const bool isPass = eventKindOf(in[index].op) == EventKind::Pass;
      while (isPass && end + 1 < in.size() && in[end].op != Op::end) ++end;
      const std::span<const Call> calls(&in[index], end + 1 - index);
      if (isPass && calls[0].event) pass_ = calls[0].event;
      index = end + 1;
      const bool passGoesOn = index < in.size() && eventKindOf(in[index].op) == EventKind::Pass && !in[index].event;
      const std::optional<WatchedStep> step = isPass ? stepOfPiece(calls, !passGoesOn) : stepOfCall(calls[0]);
      if (step) read();
      for (const Call& call : calls) copy(call);
      if (!step) continue;
      read();
      steps_.push_back(*step);
    }
    return {{std::move(split_.setup), std::move(out_)}, std::move(steps_)};
  }

 private:
  bool drawsToRegion() const { return passes_.contains(pass_); }

  std::optional<WatchedStep> stepOfPiece(std::span<const Call> piece, bool isLast) const {
    for (const Call& call : piece) {
      if (work_.contains(call.event)) return WatchedStep{StepKind::Work, call.event};
    }
    if (!drawsToRegion() || !(piece[0].event || isLast)) return std::nullopt;
    return WatchedStep{piece[0].event ? StepKind::PassStart : StepKind::PassEnd, pass_};
  }

  std::optional<WatchedStep> stepOfCall(const Call& call) const {
    for (const Access& access : accessesOf(model_, call)) {
      if (access.writes && access.resource == read_.self)
        return WatchedStep{call.event ? StepKind::Copy : StepKind::Upload, call.event};
    }
    return std::nullopt;
  }

  void submitSoFar() {
    if (encoder_ != ObjectId::None) finishAndSubmit(out_, ids_, std::exchange(encoder_, ObjectId::None));
  }

  void read() {
    submitSoFar();
    out_.push_back(read_);
  }

  void copy(Call call) {
    if (call.op == Op::pushDebugGroup || call.op == Op::popDebugGroup || call.op == Op::finish) return;
    if (call.op == Op::submit) return submitSoFar();
    if (call.op == Op::createCommandEncoder) {
      ownEncoder_ = call.result;
      return;
    }
    if (call.self == ownEncoder_ && roleOf(call.op) == capture::Role::Encode) {
      if (encoder_ == ObjectId::None) encoder_ = ids_.make(out_, Op::createCommandEncoder);
      call.self = encoder_;
    }
    if (call.op == Op::beginRenderPass && drawsToRegion()) restoreResolves(gpu::RenderPass::Edit(call));
    out_.push_back(std::move(call));
  }

  void restoreResolves(gpu::RenderPass::Edit piece) const {
    for (const auto& [slot, target] : passes_.at(pass_)) piece.editColorAttachments()[slot].setResolveTarget(target);
  }

  const Model& model_;
  CallStream split_;
  IdSource ids_;
  Call read_;
  const std::set<EventId>& work_;
  DrawingPasses passes_;
  EventId pass_ = 0;
  /// The frame's open encoder, and the one that stands in for it since the last read.
  ObjectId ownEncoder_{}, encoder_{};
  Calls out_;
  std::vector<WatchedStep> steps_;
};

}  // namespace

std::vector<EventId> passesDrawingTo(const Model& model, ObjectId texture, uint32_t mipLevel, uint32_t layer) {
  std::vector<EventId> passes;
  for (const auto& [pass, resolves] : drawingPasses(model, texture, mipLevel, layer)) passes.push_back(pass);
  return passes;
}

WatchedStream watchRegion(const Model& model, ObjectId texture, const TextureRegion& region,
                          const std::set<EventId>& work) {
  return RegionWatcher(model, texture, region, work).run();
}

}  // namespace framescope::webgpu
