// A changed frame as the page would run it.
#include "webgl/replay/whole_frame.hpp"

#include "frame/texels.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

class WholeScene final : public WholeFrame {
 public:
  WholeScene(Session& session, const Model& model, Variant variant, FrameLoops* loops)
      : session_(session), model_(model), variant_(std::move(variant)), loops_(loops) {}

  bool applies() const override {
    return std::ranges::any_of(variant_.effects, [](const auto& each) { return each.second.applies; });
  }

  std::string overrun() override {
    return loops_ ? loops_->overrunIn(variant_.scene) : "the frame's loops could not be given guards";
  }

  FrameOutputs outputs(const std::set<ObjectId>& kept, const std::set<ObjectId>& emptied) override {
    FrameOutputs outputs;
    // What the page reads may be drawn over later, so it is taken at the same moment.
    Scene scene = rewritten(variant_.scene, [&](Writer& out, const Call& call) {
      for (const Access& access : call.op == Op::glReadPixels ? accessesOf(out.state(), call) : std::vector<Access>{}) {
        if (access.reads && out.state().surfaces.contains(access.resource))
          addReads(out.state(), access.resource, outputs, [&](Call read) { out.add(std::move(read)); });
      }
      out.add(call);
    });
    for (const ObjectId id : emptied) scene.start.surfaces.at(id).contents.clear();
    const State end = stateAfter(scene);
    const auto append = [&](Call read) { scene.frame.push_back(std::move(read)); };
    for (const ObjectId id : kept) addReads(end, id, outputs, append);
    std::vector<ObjectId> shown = model_.presented().empty() ? std::vector{model_.finalTarget()} : model_.presented();
    std::erase(shown, ObjectId::None);
    std::vector<Texture> layouts;
    for (const ObjectId id : shown) {
      const TextureRegion region = wholeRegion(end.surface(id), 0, 0);
      layouts.push_back(storedTexture(end, id, region));
      append(readImageStep(end, id, region));
    }
    last_ = std::make_unique<Replay>(session_.prepare(std::move(scene)));
    std::vector<Bytes> reads = last_->run();
    auto read = reads.begin();
    for (FrameOutputs::Part& part : outputs.parts) part.bytes = std::move(*read++);
    for (const Texture& layout : layouts) outputs.pictures.push_back(canvasImage(layout, *read++));
    return outputs;
  }

  std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) override {
    return prepareAs(form, session_, variant_.scene);
  }

 private:
  static void addReads(const State& state, ObjectId id, FrameOutputs& outputs, const std::function<void(Call)>& add) {
    const Surface* surface = findIn(state.surfaces, id);
    if (state.findObject(id)->deleted) return;
    if (!surface) {
      outputs.parts.push_back({id});
      return add(readBufferStep(state, id));
    }
    const Texture texture = textureOf(state, id);
    // The depth of a renderbuffer cannot be read in every version.
    for (uint32_t layer = 0; layer < texture.size.layers && (surface->isTexture() || !texture.format->depthOrStencil());
         ++layer) {
      const TextureRegion region = wholeRegion(*surface, 0, layer, frame::aspectsOf(texture)[0]);
      outputs.parts.push_back({id, storedTexture(state, id, region), region});
      add(readImageStep(state, id, region));
    }
  }

  Session& session_;
  const Model& model_;
  Variant variant_;
  FrameLoops* loops_;
  /// Its programs are shared by the form that is timed.
  std::unique_ptr<Replay> last_;
};

}  // namespace

std::unique_ptr<WholeFrame> wholeFrameOf(Session& session, const Model& model, Variant variant, FrameLoops* loops) {
  return std::make_unique<WholeScene>(session, model, std::move(variant), loops);
}

}  // namespace framescope::webgl
