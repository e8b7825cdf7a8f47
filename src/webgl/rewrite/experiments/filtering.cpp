// The experiments that change how textures are filtered.
#include "webgl/rewrite/experiments/experiment.hpp"

namespace framescope::webgl {
namespace {

bool canFilter(const Context& context, const Format& format) {
  if (format.integer() || format.depthOrStencil()) return false;
  const std::vector<std::string> extensions = context.extensions();
  const bool isHalf = format.uploadType == GL_HALF_FLOAT_OES;
  const bool needsExtension = isHalf ||
                              (format.type == ChannelType::Float && format.blockBytes >= 4 * format.channels) ||
                              (!format.sized && format.uploadType == GL_FLOAT);
  return !needsExtension ||
         std::ranges::count(extensions, isHalf ? "OES_texture_half_float_linear" : "OES_texture_float_linear") > 0;
}

/// A sampler's settings take the place of its textures'.
ObjectId ownerOf(const SampledTexture& sampled) {
  return sampled.sampler == ObjectId::None ? sampled.texture : sampled.sampler;
}

}  // namespace

Variant withFiltering(const Subject& subject, Enum texels, Enum mips, uint32_t anisotropy) {
  // What has no mipmaps would be black with a filter that needs them.
  const auto minFilterFor = [&](Enum present) { return usesMipmaps(present) ? mips : texels; };
  std::map<ObjectId, std::string> obstacles;
  std::set<ObjectId> differing, chosen;
  auto draw = subject.draws.begin();
  walk(subject.scene, [&](const Call& call, const State& state) {
    if (draw == subject.draws.end() || call.event != draw->event) return;
    for (const SampledTexture& each : draw->sampled) {
      const Surface* surface = findIn(state.surfaces, each.texture);
      if (!surface || !surface->base()) continue;
      std::string& obstacle = obstacles[ownerOf(each)];
      if (!canFilter(state.context(call.self), *surface->base()->format))
        obstacle = "samples a texture that cannot be filtered";
      if (each.type->name.ends_with("Shadow")) obstacle = "samples only with depth comparison";
      if (subject.shapeGeometry.contains(each.texture)) obstacle = "a vertex shader reads its texture";
      const Enum minFilter = each.parameter(state, GL_TEXTURE_MIN_FILTER);
      const bool isAlready = minFilter == minFilterFor(minFilter) &&
                             each.parameter(state, GL_TEXTURE_MAG_FILTER) == texels &&
                             each.parameter(state, GL_TEXTURE_MAX_ANISOTROPY_EXT) == anisotropy;
      if (!isAlready) differing.insert(ownerOf(each));
      if (draw->chosen) chosen.insert(ownerOf(each));
    }
    ++draw;
  });
  for (auto& [id, obstacle] : obstacles) {
    if (obstacle.empty() && (!differing.contains(id) || !chosen.contains(id))) obstacle = "already filters this way";
  }
  const auto changes = [&](ObjectId id) { return obstacles.contains(id) && obstacles[id].empty(); };
  const auto changed = [&](Enum name, double value) -> double {
    return name == GL_TEXTURE_MIN_FILTER           ? minFilterFor(enumIn(value))
           : name == GL_TEXTURE_MAG_FILTER         ? texels
           : name == GL_TEXTURE_MAX_ANISOTROPY_EXT ? anisotropy
                                                   : value;
  };

  Variant variant{rewritten(subject.scene, [&](Writer& out, Call call) {
    const bool ofSampler = nameOf(call.op).starts_with("gl.samplerParameter"),
               ofTexture = nameOf(call.op).starts_with("gl.texParameter");
    if ((ofSampler && changes(call.arg(0).object())) ||
        (ofTexture && changes(out.settings().texture(enumIn(call.arg(0))))))
      call.editArg(2) = storable(changed(enumIn(call.arg(1)), numberIn(call.arg(2))));
    out.add(std::move(call));
  })};
  State& start = variant.scene.start;
  for (const auto& [id, obstacle] : obstacles) {
    // One that the frame makes has no target to be set by, and keeps WebGL's defaults until the frame sets it.
    Surface* texture = findIn(start.surfaces, id);
    if (!obstacle.empty() || (texture && !texture->target)) continue;
    Parameters& parameters = texture ? texture->parameters : start.samplers[id].parameters;
    if (anisotropy > 1) parameters[GL_TEXTURE_MAX_ANISOTROPY_EXT];
    for (auto& [name, value] : parameters) value = changed(name, value);
  }
  for (const Subject::Draw& each : subject.draws) {
    Effect& effect = variant.effects[each.event] = Effect::skipped("samples no texture");
    for (const SampledTexture& sampled : each.sampled) {
      if (const std::string* obstacle = findIn(obstacles, ownerOf(sampled)); obstacle && !effect.applies)
        effect = {obstacle->empty(), *obstacle};
    }
  }
  return variant;
}

}  // namespace framescope::webgl
