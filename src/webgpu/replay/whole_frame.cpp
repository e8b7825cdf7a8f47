// A changed frame as the page would run it.
#include <algorithm>

#include "frame/pieces.hpp"
#include "webgpu/replay/read_back.hpp"
#include "webgpu/replay/shader/stage_loops.hpp"
#include "webgpu/replay/timed_replay.hpp"
#include "webgpu/replay/variant_replays.hpp"
#include "webgpu/rewrite/apply_changes.hpp"

namespace framescope::webgpu {

class VariantReplays::Whole final : public WholeFrame {
 public:
  Whole(VariantReplays& replays, std::vector<Change> changes)
      : replays_(replays), changes_(std::move(changes)), variant_(applyChanges(replays.subject_, changes_)) {}

  bool applies() const override {
    return std::ranges::any_of(variant_->effects, [](const auto& each) { return each.second.applies; });
  }

  std::string overrun() override {
    for (const Change& change : changes_) {
      if (const auto* swap = std::get_if<SourceSwap>(&change.parameters)) refuseUnwatchedRunaway(*swap);
    }
    return replays_.loops_.empty() && replays_.arguments_.empty() ? "" : replays_.look(variant_->stream).unseen;
  }

  FrameOutputs outputs(const std::set<ObjectId>& kept, const std::set<ObjectId>& emptied) override {
    CallStream stream = variant_->stream;
    std::erase_if(stream.setup,
                  [&](const Call& call) { return call.op == Op::contents && emptied.contains(call.self); });
    const Model model(variant_->stream);
    std::vector<ObjectId> shown = model.presented().empty() ? std::vector{replays_.target_} : model.presented();
    std::erase(shown, ObjectId::None);
    FrameOutputs outputs;
    for (const ObjectId id : kept) {
      const Texture* texture = model.findTexture(id);
      for (Value& region : piecesOf(model, id)) {
        outputs.parts.push_back({id, texture ? std::optional(*texture) : std::nullopt,
                                 texture ? TextureRegion::from(region) : TextureRegion{}});
        stream.frame.push_back({Op::read, id, {std::move(region)}});
      }
    }
    for (const ObjectId id : shown) addReads(stream, model.texture(id));
    std::vector<Bytes> reads = last_.emplace(replays_.session_.prepare(std::move(stream))).run();
    auto read = reads.begin();
    for (FrameOutputs::Part& part : outputs.parts) part.bytes = std::move(*read++);
    for (const ObjectId id : shown) {
      Bytes bytes;
      for (size_t band = bandsOf(model.texture(id), 0, 0, "all").size(); band > 0; --band, ++read)
        bytes.insert(bytes.end(), read->begin(), read->end());
      outputs.pictures.push_back(canvasImage(model.texture(id), bytes));
    }
    // A copy that no longer fits is dropped, and the buffer may then still hold what an earlier frame put there.
    const auto copiesOut = [](const CallStream& each) {
      return std::ranges::count(each.frame, Op::copyTextureToBuffer, &Call::op);
    };
    if (copiesOut(variant_->stream) != copiesOut(replays_.stream_)) outputs.parts.clear();
    return outputs;
  }

  std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) override {
    return prepareAs(form, replays_.session_, variant_->stream);
  }

 private:
  /// The frame's guards watch only the fragment shaders whose loops are still the same in number.
  void refuseUnwatchedRunaway(const SourceSwap& swap) const {
    const Model& model = replays_.model_;
    const wgsl::Module edited(swap.source);
    std::set<std::pair<Stage, std::string>> seen;
    std::set<ObjectId> pipelines;
    for (const Event& event : model.events()) {
      if (!event.isWork() || !pipelines.insert(model.pipeline(event)).second) continue;
      for (const StageCode& code : model.stagesOf(event)) {
        const wgsl::EntryPoint* entry = edited.findEntryPoint(code.stage, code.entryPoint);
        if (!entry || code.sourceHash() != swap.hash || !seen.emplace(code.stage, code.entryPoint).second ||
            limitsForOpenLoops(edited, *entry, 1).empty())
          continue;
        if (code.stage == Stage::Fragment && loopsOf(edited).size() == loopsOf(wgsl::Module(code.source)).size())
          continue;
        refuseRunaway(replays_.session_, model, event,
                      {kShaderChange, {event.id}, ShaderEdit{{code.stage}, swap.source, "the changed shader"}});
      }
    }
  }

  VariantReplays& replays_;
  std::vector<Change> changes_;
  std::shared_ptr<const Variant> variant_;
  /// Its pipelines are shared by the form that is timed.
  std::optional<Replay> last_;
};

std::unique_ptr<WholeFrame> VariantReplays::applyWhole(const std::vector<Change>& changes) {
  return std::make_unique<Whole>(*this, changes);
}

}  // namespace framescope::webgpu
