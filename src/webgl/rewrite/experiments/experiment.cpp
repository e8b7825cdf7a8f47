#include "webgl/rewrite/experiments/experiment.hpp"

#include "base/error.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

struct Recipe : Experiment {
  Variant (*apply)(const Subject&);
};

/// In the order in which they are shown.
constexpr Recipe kRecipes[] = {
    {experiment::kViewport1x1, viewport1x1},
    {experiment::kResolutionHalf, resolutionHalf},
    {experiment::kMsaaOff, msaaOff},
    {experiment::kMsaa4x, msaa4x},
    {experiment::kTargetNarrow, targetNarrow},
    {experiment::kFilterPoint,
     [](const Subject& subject) { return withFiltering(subject, GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST); }},
    {experiment::kFilterBilinear,
     [](const Subject& subject) { return withFiltering(subject, GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST); }},
    {experiment::kFilterTrilinear,
     [](const Subject& subject) { return withFiltering(subject, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR); }},
    {experiment::kFilterAnisotropic,
     [](const Subject& subject) { return withFiltering(subject, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, 16); }},
    {experiment::kMipmaps, mipmaps},
    {experiment::kTexturesHalf, [](const Subject& subject) { return withSmallerTextures(subject, 1); }},
    {experiment::kTexturesQuarter, [](const Subject& subject) { return withSmallerTextures(subject, 2); }},
    {experiment::kTexturesBc, texturesBc},
    {experiment::kBlendOff, blendOff},
    {experiment::kShaderFlat, shaderFlat}};

Variant withEdit(const Subject& subject, const ShaderEdit& edit) {
  Variant variant;
  std::map<EventId, Sources> changed;
  for (const Subject::Draw& draw : subject.draws) {
    variant.effects[draw.event] = Effect::on();
    Sources& sources = changed[draw.event] = Sources::of(subject.scene.start.programs.at(draw.program));
    for (const Stage stage : edit.stages) {
      if (stage == Stage::Compute) throw inputError("this event has no compute shader");
      sources[stage] = edit.source;
    }
    if (!draw.chosen) changed.erase(draw.event);
  }
  variant.scene = withShaders(subject.scene, changed);
  return variant;
}

Variant applyChange(const Model& model, const Scene& scene, const Change& change, bool hasBc) {
  const Subject subject(model, scene, change.target, hasBc);
  if (isTuning(change.kind)) return tuned(subject, change);
  const ShaderEdit* edit = std::get_if<ShaderEdit>(&change.parameters);
  Variant variant =
      edit ? withEdit(subject, *edit) : std::ranges::find(kRecipes, change.kind, &Recipe::name)->apply(subject);
  for (const Subject::Draw& draw : subject.draws) {
    const Effect* ofPass = findIn(variant.effects, draw.pass);
    if (ofPass && !variant.effects.contains(draw.event)) variant.effects[draw.event] = *ofPass;
    if (!draw.chosen && !ofPass) variant.effects[draw.event] = Effect::skipped("it was not chosen");
  }
  return variant;
}

}  // namespace

std::span<const Experiment> Model::experiments() const {
  static const std::vector<Experiment> kExperiments(std::begin(kRecipes), std::end(kRecipes));
  return kExperiments;
}

Subject::Subject(const Model& frameModel, const Scene& frameScene, const std::set<EventId>& target, bool canReadBc)
    : model(frameModel), scene(frameScene), hasBc(canReadBc), used(resourcesUsed(scene)) {
  EventId pass = 0;
  walk(scene, [&](const Call& call, const State& state) {
    if (call.op == Op::glBeginPass) {
      std::vector<ObjectId>& attached = passes[pass = call.event];
      for (const auto& [point, attachment] : state.findFramebuffer(call.self)->attachments)
        attached.push_back(attachment.surface);
    }
    const Program* program = isDraw(call.op) && call.event ? state.findProgram(call.self) : nullptr;
    if (!program) return;
    draws.push_back({call.event, pass, state.settings(call.self).program(), sampledTextures(state, call.self),
                     target.empty() || target.contains(call.event)});
    for (const SampledTexture& each : draws.back().sampled) {
      if (model.shaders().mayUse(state, *program, Stage::Vertex, each.variable())) shapeGeometry.insert(each.texture);
    }
  });
}

const glsl::Module& Subject::shaderOf(const Draw& draw, Stage stage) const {
  return model.shaders().of(scene.start, scene.start.programs.at(draw.program), stage);
}

std::string Subject::nameOf(ObjectId resource) const {
  std::string name = model.nameOfResource(resource);
  if (name.ends_with('\'')) return name.substr(name.find('\''));
  // Few pages label their textures, but all name their samplers.
  for (const Draw& draw : draws) {
    const auto found = std::ranges::find(draw.sampled, resource, &SampledTexture::texture);
    if (found != draw.sampled.end()) return fmt::format("{} (sampled as '{}')", name, found->uniform);
  }
  return name;
}

Variant applyChanges(const Model& model, const std::vector<Change>& changes, bool hasBc) {
  Variant variant{model.scene()};
  for (const Change& change : changes) {
    if (!isTuning(change.kind)) {
      checkChange(change, model.experiments());
      for (const EventId id : change.target) model.programOf(model.event(id));
    }
    Variant next = applyChange(model, variant.scene, change, hasBc);
    if (variant.timed) {
      Variant timed = applyChange(model, *variant.timed, change, hasBc);
      next.timed = timed.timed ? std::move(*timed.timed) : std::move(timed.scene);
    }
    for (const auto& [id, effect] : variant.effects) {
      if (effect.applies && !next.effects[id].applies) next.effects[id] = effect;
    }
    variant = std::move(next);
  }
  return variant;
}

}  // namespace framescope::webgl
