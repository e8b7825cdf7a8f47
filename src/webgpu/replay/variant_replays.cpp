#include "webgpu/replay/variant_replays.hpp"

#include <algorithm>
#include <utility>

#include "base/units.hpp"
#include "frame/pieces.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/flatten.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/read_back.hpp"
#include "webgpu/replay/shader/stage_loops.hpp"
#include "webgpu/replay/timed_replay.hpp"
#include "webgpu/rewrite/apply_changes.hpp"

namespace framescope::webgpu {
namespace {

/// A shader that writes storage runs for hidden fragments too.
constexpr double kWorkOfWatching = 4;
/// Arguments that depend on other arguments settle one link of the chain in each replay.
constexpr int kMostReplaysForArguments = 3;

std::vector<ObjectId> buffersReadBack(const Model& model) {
  std::vector<ObjectId> buffers;
  for (const auto& [id, use] : resourcesUsed(model)) {
    const Buffer* buffer = model.findBuffer(id);
    if (buffer && use.written && (buffer->usage & buffer_usage::kMapRead) != 0) buffers.push_back(id);
  }
  return buffers;
}

size_t copiesOfTexturesTo(const CallStream& stream, ObjectId buffer) {
  return std::ranges::count_if(stream.frame, [&](const Call& call) {
    return call.op == Op::copyTextureToBuffer && gpu::CopyTextureToBuffer{call}.destination().buffer() == buffer;
  });
}

}  // namespace

class VariantReplays::Changed final : public ChangedFrame {
 public:
  Changed(VariantReplays& replays, std::shared_ptr<const Variant> variant)
      : replays_(replays), variant_(std::move(variant)) {}

  const std::map<EventId, Effect>& effects() const override { return variant_->effects; }

  VariantLook look() override {
    VariantLook seen = replays_.look(variant_->stream);
    watchedAsTimed_ = seen.change && !variant_->timed && replays_.inputs_.empty();
    return seen;
  }

  std::string overrunWhenTimed() override { return watchedAsTimed_ ? "" : replays_.overrunWhenTimed(timed()); }

  std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) override {
    return prepareAs(form, replays_.session_, replays_.forTiming(timed()));
  }

  std::optional<double> workRatio(EventId draw) override {
    return replays_.workCheck().ratio(replays_.forTiming(variant_->stream), draw);
  }

 private:
  const CallStream& timed() const { return variant_->timed ? *variant_->timed : variant_->stream; }

  VariantReplays& replays_;
  std::shared_ptr<const Variant> variant_;
  bool watchedAsTimed_ = false;
};

std::unique_ptr<Workbench> Backend::openWorkbench(const frame::Model& model) {
  return std::make_unique<VariantReplays>(session_, model.stream());
}

VariantReplays::VariantReplays(Session& session, const CallStream& stream)
    : session_(session),
      stream_(trim(stream)),
      model_(stream_),
      subject_(model_, session.adapter().hasFeature("texture-compression-bc")),
      inputs_(model_, subject_.shaders, subject_.textures),
      loops_(model_, subject_.shaders, inputs_.reach()),
      arguments_(model_, inputs_.reach()),
      target_(model_.finalTarget()),
      readbacks_(buffersReadBack(model_)) {
  // With no draw there is no variant, and with no colour no picture either.
  if (subject_.draws().empty() && target_ == ObjectId::None) return;
  try {
    original_ = replay(model_.stream(), nullptr);
    loops_.setLimits(original_.loops);
  } catch (const ReplayError& error) {
    if (loops_.empty()) throw;
    // Such as a shader that already has all the storage buffers that the device allows.
    unguarded_ = error.what();
    original_ = replay(model_.stream(), nullptr);
  }
  if (readbacks_.empty()) return;
  // Timestamps, and whatever else differs from run to run, tell nothing of a change.
  const Outputs again = replay(model_.stream(), nullptr);
  std::erase_if(original_.readbacks, [&](const auto& each) { return again.readbacks.at(each.first) != each.second; });
}

std::unique_ptr<ChangedFrame> VariantReplays::apply(const std::vector<Change>& changes) {
  auto changed = std::make_unique<Changed>(*this, applyChanges(subject_, changes));
  for (const Change& change : changes) {
    if (change.kind != kShaderChange) continue;
    for (const EventId id : change.target) refuseRunaway(session_, model_, model_.event(id), change);
  }
  return changed;
}

WorkCheck& VariantReplays::workCheck() {
  return workCheck_ ? *workCheck_ : workCheck_.emplace(session_, model_, subject_.shaders, forTiming(stream_));
}

VariantReplays::Outputs VariantReplays::replay(const CallStream& stream, const Bytes* heldArguments) {
  const bool watches = !loops_.empty() && unguarded_.empty();
  CallStream bounded = arguments_.apply(watches ? loops_.watched(stream) : stream, heldArguments);
  const Model model(stream);
  // The guards' read comes first, and then that of the arguments.
  std::vector<ObjectId> own;
  for (const Call& call : bounded.frame) {
    if (call.op == Op::read) own.push_back(call.self);
  }
  std::vector<ObjectId> pictures = model_.presented().empty() ? std::vector{target_} : model_.presented();
  std::erase(pictures, ObjectId::None);
  for (const ObjectId id : pictures) addReads(bounded, model.texture(id));
  for (const ObjectId id : readbacks_) {
    for (Value& region : piecesOf(model, id)) bounded.frame.push_back({Op::read, id, {std::move(region)}});
  }
  Replay prepared = session_.prepare(std::move(bounded), kWorkOfWatching);
  std::map<ObjectId, Bytes> reads = prepared.runAndJoin();
  last_.emplace(std::move(prepared));

  Outputs outputs;
  if (watches) outputs.loops = std::move(reads.at(own.front()));
  if (!arguments_.empty()) outputs.arguments = std::move(reads.at(own.back()));
  for (const ObjectId id : pictures)
    (id == target_ ? outputs.picture.emplace() : outputs.canvases[id]) = canvasImage(model.texture(id), reads[id]);
  for (const ObjectId id : readbacks_) outputs.readbacks[id] = std::move(reads[id]);
  return outputs;
}

std::vector<std::string> VariantReplays::otherChanges(const CallStream& variant, const Outputs& outputs) const {
  std::vector<std::string> changes;
  for (const ObjectId id : readbacks_) {
    // A copy that no longer fits is dropped, and the buffer may then still hold what an earlier frame put there.
    const bool dropped = copiesOfTexturesTo(variant, id) != copiesOfTexturesTo(model_.stream(), id);
    const auto before = original_.readbacks.find(id);
    if (dropped || (before != original_.readbacks.end() && before->second != outputs.readbacks.at(id)))
      changes.push_back("what the page reads back from " + model_.nameOfResource(id));
  }
  const bool otherCanvas = std::ranges::any_of(original_.canvases, [&](const auto& canvas) {
    return comparePictures(canvas.second, outputs.canvases.at(canvas.first)).visible > 0;
  });
  if (otherCanvas) changes.emplace_back("another canvas");
  return changes;
}

std::string VariantReplays::overrunOfLoops(ByteView read) const {
  const auto overrun = loops_.overrunIn(read);
  if (!overrun) return "";
  return LoopOverrun{overrun->line, overrun->rounds}.text(
      fmt::format(" of the shader of {} (event {})", model_.nameOf(model_.event(overrun->event)), overrun->event));
}

std::string VariantReplays::overrunOfArguments(ByteView read) const {
  const auto overrun = arguments_.overrunIn(read, original_.arguments);
  if (!overrun) return "";
  const Event& event = model_.event(overrun->event);
  const auto amount = [](double count) { return countText(static_cast<uint64_t>(std::min(count, 1e19))); };
  return fmt::format("the indirect arguments of {} (event {}) would ask for {} {}, where the unchanged frame has {}",
                     model_.nameOf(event), event.id, amount(overrun->asked),
                     event.kind == EventKind::Draw ? "vertices" : "workgroups", amount(overrun->original));
}

VariantLook VariantReplays::look(const CallStream& variant) {
  if (!original_.picture) return {};
  if (!unguarded_.empty()) return {.unseen = "the frame's loops could not be given guards"};
  if (const auto draw = loops_.unwatched()) {
    return {.unseen = fmt::format("the vertex shader of event {} loops on data that the change may spoil", *draw)};
  }
  Bytes held = original_.arguments;
  for (int round = 1;; ++round) {
    Outputs outputs = replay(variant, &held);
    std::string overrun = overrunOfLoops(outputs.loops);
    if (overrun.empty()) overrun = overrunOfArguments(outputs.arguments);
    if (!overrun.empty()) return {overrun, overrun};
    if (std::exchange(held, outputs.arguments) != outputs.arguments && round < kMostReplaysForArguments) continue;
    PictureChange change = comparePictures(*original_.picture, outputs.picture.value_or(Image{}));
    change.alsoChanges = otherChanges(variant, outputs);
    return {.picture = std::move(outputs.picture), .change = std::move(change)};
  }
}

CallStream VariantReplays::withFixedInputs(CallStream stream) {
  if (!recorded_ && !inputs_.empty()) {
    for (Bytes& read : session_.prepare(inputs_.recordingStream()).run()) inputs_.take(std::move(read));
  }
  recorded_ = true;
  return inputs_.apply(std::move(stream));
}

CallStream VariantReplays::forTiming(CallStream stream) {
  stream = withFixedInputs(std::move(stream));
  return unguarded_.empty() ? loops_.guarded(std::move(stream)) : std::move(stream);
}

std::string VariantReplays::overrunWhenTimed(const CallStream& variant) {
  if (loops_.empty() || !unguarded_.empty()) return "";
  return overrunOfLoops(session_.prepare(loops_.watched(withFixedInputs(variant)), kWorkOfWatching).run().at(0));
}

}  // namespace framescope::webgpu
