#include "measure/variant_replays.hpp"

#include <algorithm>
#include <utility>

#include "base/units.hpp"
#include "frame/pieces.hpp"
#include "frame/region.hpp"
#include "frame/texels.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::measure {
namespace {

/// A shader that writes storage runs for hidden fragments too.
constexpr double kWorkOfWatching = 4;
/// Arguments that depend on other arguments settle one link of the chain in each replay.
constexpr int kMostReplaysForArguments = 3;

std::vector<ObjectId> buffersReadBack(const webgpu::Model& model) {
  std::vector<ObjectId> buffers;
  for (const auto& [id, use] : resourcesUsed(model)) {
    const frame::Buffer* buffer = model.findBuffer(id);
    if (buffer && use.written && (buffer->usage & frame::buffer_usage::kMapRead) != 0) buffers.push_back(id);
  }
  return buffers;
}

/// All of a buffer, or a texture's first level and layer.
std::vector<Value> regionsToLookAt(const webgpu::Model& model, ObjectId resource) {
  const frame::Texture* texture = model.findTexture(resource);
  if (!texture) return piecesOf(model, resource);
  std::vector<Value> regions;
  for (const frame::TextureRegion& band : bandsOf(*texture, 0, 0, "all")) regions.push_back(band.toValue());
  return regions;
}

size_t copiesOfTexturesTo(const CallStream& stream, ObjectId buffer) {
  return std::ranges::count_if(stream.frame, [&](const Call& call) {
    return call.op == Op::copyTextureToBuffer && call.arg(1)["buffer"].object() == buffer;
  });
}

}  // namespace

VariantReplays::VariantReplays(Session& session, webgpu::Subject& subject)
    : session_(session),
      model_(subject.model),
      inputs_(model_, subject.shaders, subject.textures),
      loops_(model_, subject.shaders, inputs_.reach()),
      arguments_(model_, inputs_.reach()),
      target_(finalTarget(model_)),
      readbacks_(buffersReadBack(model_)) {
  // With no draw there is no variant, and with no colour no picture either.
  if (subject.draws().empty() && target_ == ObjectId::None) return;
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

VariantReplays::Outputs VariantReplays::replay(const CallStream& stream, const Bytes* heldArguments) {
  const bool watches = !loops_.empty() && unguarded_.empty();
  CallStream bounded = arguments_.apply(watches ? loops_.watched(stream) : stream, heldArguments);
  const webgpu::Model model(stream);
  std::vector<ObjectId> resources = model_.presented().empty() ? std::vector{target_} : model_.presented();
  std::erase(resources, ObjectId::None);
  resources.insert(resources.end(), readbacks_.begin(), readbacks_.end());
  const size_t own = size_t{watches} + size_t{!arguments_.empty()};
  std::vector<ObjectId> readFrom;
  for (const ObjectId id : resources) {
    for (Value& region : regionsToLookAt(model, id)) {
      bounded.frame.push_back({Op::read, id, {std::move(region)}});
      readFrom.push_back(id);
    }
  }
  Replay prepared = session_.prepare(std::move(bounded), kWorkOfWatching);
  std::vector<Bytes> reads = prepared.run();
  if (watches) last_.emplace(std::move(prepared));

  Outputs outputs;
  if (watches) outputs.loops = std::move(reads.at(0));
  if (!arguments_.empty()) outputs.arguments = std::move(reads.at(own - 1));
  for (const ObjectId id : resources) {
    Bytes bytes;
    for (size_t piece = 0; piece < readFrom.size(); ++piece) {
      if (readFrom[piece] == id) bytes.insert(bytes.end(), reads.at(own + piece).begin(), reads.at(own + piece).end());
    }
    if (model.findBuffer(id)) {
      outputs.readbacks[id] = std::move(bytes);
    } else {
      (id == target_ ? outputs.picture.emplace() : outputs.canvases[id]) = canvasImage(model.texture(id), bytes);
    }
  }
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
  return fmt::format(
      "the loop on line {} of the shader of {} (event {}) was stopped after {} rounds, far more than the unchanged "
      "frame needs",
      overrun->line, model_.nameOf(model_.event(overrun->event)), overrun->event, countText(overrun->rounds));
}

std::string VariantReplays::overrunOfArguments(ByteView read) const {
  const auto overrun = arguments_.overrunIn(read, original_.arguments);
  if (!overrun) return "";
  const frame::Event& event = model_.event(overrun->event);
  const auto amount = [](double count) { return countText(static_cast<uint64_t>(std::min(count, 1e19))); };
  return fmt::format("the indirect arguments of {} (event {}) would ask for {} {}, where the unchanged frame has {}",
                     model_.nameOf(event), event.id, amount(overrun->asked),
                     event.kind == frame::EventKind::Draw ? "vertices" : "workgroups", amount(overrun->original));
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

}  // namespace framescope::measure
