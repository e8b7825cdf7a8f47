// Runs frames with changes, within bounds that are taken from the unchanged frame.
#include "shader/weights.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/replay/frame_loops.hpp"
#include "webgl/replay/stage_counter.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/replay/whole_frame.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

class SceneBench final : public Workbench {
 public:
  SceneBench(Session& session, const Model& model) : session_(session), model_(model) {
    try {
      loops_.emplace(session, model);
    } catch (const ReplayError& error) {
      unguarded_ = error.what();
    }
    pictures_ = picturesOf(model.scene());
    if (!pictures_.empty()) picture_ = pictures_[0];
  }

  const std::optional<Image>& picture() const override { return picture_; }
  const std::string& unguarded() const override { return unguarded_; }
  const std::set<EventId>& exposed() const override { return none_; }

  bool mayChangeWork(const Event& draw, Probes probes) override {
    const glsl::Module& module = model_.shaders().of(model_.end(), model_.programOf(draw), Stage::Fragment);
    return probes == Probes::Textures && (!module.valid() || branchesOnData(module));
  }

  std::unique_ptr<ChangedFrame> apply(const std::vector<Change>& changes) override;
  std::unique_ptr<WholeFrame> applyWhole(const std::vector<Change>& changes) override {
    return wholeFrameOf(session_, model_, applyChanges(model_, changes, false), loops_ ? &*loops_ : nullptr);
  }

  Scene guarded(const Scene& scene) const { return loops_ ? loops_->guarded(scene) : scene; }
  std::string overrunIn(const Scene& scene) { return loops_ ? loops_->overrunIn(scene) : ""; }
  Session& session() { return session_; }

  VariantLook look(const Scene& scene) {
    if (!picture_) return {};
    if (!unguarded_.empty()) return {.unseen = "the frame's loops could not be given guards"};
    if (const std::string overrun = overrunIn(scene); !overrun.empty()) return {overrun, overrun};
    std::vector<Image> pictures = picturesOf(guarded(scene));
    PictureChange change = comparePictures(*picture_, pictures[0]);
    const auto readsIn = [](const Scene& each) { return std::ranges::count(each.frame, Op::glReadPixels, &Call::op); };
    if (readsIn(scene) != readsIn(model_.scene())) change.alsoChanges.emplace_back("what the page reads back");
    for (size_t index = 1; index < pictures.size(); ++index) {
      if (comparePictures(pictures_[index], pictures[index]).visible == 0) continue;
      change.alsoChanges.emplace_back("another canvas");
      break;
    }
    return {.picture = std::move(pictures[0]), .change = std::move(change)};
  }

  std::optional<double> workRatio(const Scene& scene, EventId draw) {
    if (!work_.contains(draw)) work_[draw] = workOf(model_.scene(), draw);
    const std::optional<double> before = work_[draw], after = before > 0.0 ? workOf(scene, draw) : std::nullopt;
    return before && after ? std::optional(*after / *before) : std::nullopt;
  }

 private:
  /// The final target first, and then any other canvases.
  std::vector<Image> picturesOf(Scene scene) {
    std::vector<ObjectId> shown = model_.presented().empty() ? std::vector{model_.finalTarget()} : model_.presented();
    std::erase(shown, ObjectId::None);
    const State end = stateAfter(scene);
    std::vector<Texture> layouts;
    for (const ObjectId id : shown) {
      const TextureRegion region = wholeRegion(end.surface(id), 0, 0);
      layouts.push_back(storedTexture(end, id, region));
      scene.frame.push_back(readImageStep(end, id, region));
    }
    std::vector<Image> pictures;
    // The last one is kept, for the form that is timed to share its programs.
    last_ = std::make_unique<Replay>(session_.prepare(std::move(scene)));
    last_->run([&](const Bytes& read) { pictures.push_back(canvasImage(layouts.at(pictures.size()), read)); });
    return pictures;
  }

  std::optional<double> workOf(const Scene& scene, EventId draw) {
    try {
      StageCounter counter(session_, model_.shaders(), leadingTo(guarded(scene), draw));
      const shader::Cost cost = counter.count(counter.sources(), Stage::Fragment, countingWeights()).costs.costs().cost;
      return cost.total();
    } catch (const ReplayError&) {
      return std::nullopt;
    } catch (const Error& error) {
      if (error.status() != ExitStatus::BadInput) throw;
      return std::nullopt;
    }
  }

  /// A fetch weighs the same in both, whatever the experiment did to its texture.
  static shader::OperationMix countingWeights() {
    using enum shader::Operation;
    shader::OperationMix weights = shader::typicalWeights();
    weights[NearestSample] = weights[TextureSample];
    weights[MipBlend] = weights[SrgbDecode] = 0;
    return weights;
  }

  Session& session_;
  const Model& model_;
  std::optional<FrameLoops> loops_;
  std::string unguarded_;
  std::unique_ptr<Replay> last_;
  std::vector<Image> pictures_;
  std::optional<Image> picture_;
  std::set<EventId> none_;
  std::map<EventId, std::optional<double>> work_;
};

class ChangedScene final : public ChangedFrame {
 public:
  ChangedScene(SceneBench& bench, Variant variant) : bench_(bench), variant_(std::move(variant)) {}

  const std::map<EventId, Effect>& effects() const override { return variant_.effects; }

  VariantLook look() override {
    VariantLook seen = bench_.look(variant_.scene);
    watchedAsTimed_ = seen.change && !variant_.timed;
    return seen;
  }

  std::string overrunWhenTimed() override { return watchedAsTimed_ ? "" : bench_.overrunIn(timed()); }
  std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) override {
    return prepareAs(form, bench_.session(), bench_.guarded(timed()));
  }
  std::optional<double> workRatio(EventId draw) override { return bench_.workRatio(variant_.scene, draw); }

 private:
  const Scene& timed() const { return variant_.timed ? *variant_.timed : variant_.scene; }

  SceneBench& bench_;
  Variant variant_;
  bool watchedAsTimed_ = false;
};

std::unique_ptr<ChangedFrame> SceneBench::apply(const std::vector<Change>& changes) {
  Variant variant = applyChanges(model_, changes, session_.adapter().hasFeature("WEBGL_compressed_texture_s3tc_srgb"));
  for (const Change& change : changes) {
    const ShaderEdit* edit = std::get_if<ShaderEdit>(&change.parameters);
    for (const EventId id : edit ? change.target : std::set<EventId>{})
      refuseRunaway(session_, model_, leadingTo(model_.scene(), id), *edit);
  }
  return std::make_unique<ChangedScene>(*this, std::move(variant));
}

}  // namespace

std::unique_ptr<Workbench> Backend::openWorkbench(const frame::Model& model) {
  return std::make_unique<SceneBench>(session_, Model::of(model));
}

}  // namespace framescope::webgl
