// The experiments that change the textures which a frame only samples.
#include <bit>

#include "base/error.hpp"
#include "base/units.hpp"
#include "frame/resample.hpp"
#include "webgl/rewrite/experiments/experiment.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

/// How a texture's draws read it.
struct Reading {
  bool onlyByTexel = true;
  bool byTexelUnmeasured = false;
  /// Through a sampler object that would not use mipmaps.
  bool heldToOneLevel = false;
  bool chosen = false;
};

using Obstacle = std::function<std::string(const Surface&, const Reading&)>;

std::map<ObjectId, Reading> readingsOf(const Subject& subject) {
  std::map<ObjectId, Reading> readings;
  std::map<ObjectId, std::map<std::string, std::set<std::string>>> functionsByProgram;
  for (const Subject::Draw& draw : subject.draws) {
    const glsl::Module& module = subject.shaderOf(draw, Stage::Fragment);
    const auto [entry, isNew] = functionsByProgram.try_emplace(draw.program);
    auto& byVariable = entry->second;
    for (const glsl::Function* function :
         isNew&& module.valid() ? module.functions() : std::vector<const glsl::Function*>{}) {
      walkExpressions(function->body, [&](const glsl::Expr& expr) {
        const glsl::Variable* first =
            expr.kind == glsl::Expr::Kind::Call && !expr.operands.empty() ? expr.operands[0]->root() : nullptr;
        if (first) byVariable[first->name].insert(expr.name);
      });
    }
    for (const SampledTexture& each : draw.sampled) {
      const std::set<std::string>& functions = byVariable[each.variable()];
      const size_t fetches = functions.count("texelFetch") + functions.count("texelFetchOffset"),
                   measures = functions.count("textureSize");
      Reading& reading = readings[each.texture];
      reading.onlyByTexel = reading.onlyByTexel && fetches > 0 && fetches + measures == functions.size();
      reading.byTexelUnmeasured = reading.byTexelUnmeasured || (fetches > 0 && measures == 0);
      reading.heldToOneLevel =
          reading.heldToOneLevel ||
          (each.sampler != ObjectId::None && !usesMipmaps(each.parameter(subject.scene.start, GL_TEXTURE_MIN_FILTER)));
      reading.chosen = reading.chosen || draw.chosen;
    }
  }
  return readings;
}

std::string obstacleToAnyChange(const Subject& subject, ObjectId id, const Surface* surface) {
  const FrameUse* use = findIn(subject.used, id);
  if (use && use->written) return use->drawnTo ? "is drawn to in the frame" : "is uploaded in the frame";
  if (!surface || !surface->find(0, 0) || surface->contents.empty()) return "has no contents";
  if (subject.shapeGeometry.contains(id)) return "is read by a vertex shader";
  if (surface->target == GL_TEXTURE_3D) return "is 3D";
  const double* base = findIn(surface->parameters, GL_TEXTURE_BASE_LEVEL);
  return base && *base != 0                          ? "does not start at its first level"
         : surface->base()->format->depthOrStencil() ? "holds depth"
                                                     : "";
}

/// Some engines set a texture's parameters again whenever they bind it, which would undo a change to them.
Scene keepingChangedParameters(const Scene& changed, const State& original) {
  return rewritten(changed, [&](Writer& out, Call call) {
    const ObjectId id =
        nameOf(call.op).starts_with("gl.texParameter") ? out.settings().texture(enumIn(call.arg(0))) : ObjectId::None;
    if (const Surface* before = findIn(original.surfaces, id)) {
      const double* was = findIn(before->parameters, enumIn(call.arg(1)));
      const double* is = findIn(changed.start.surface(id).parameters, enumIn(call.arg(1)));
      if (is && (!was || *was != *is)) call.editArg(2) = *is;
    }
    out.add(std::move(call));
  });
}

Variant withTextures(const Subject& subject, const Obstacle& obstacleTo, const std::function<void(Surface&)>& change) {
  Variant variant{subject.scene};
  std::map<ObjectId, std::string> obstacles;
  for (const auto& [id, reading] : readingsOf(subject)) {
    Surface* surface = findIn(variant.scene.start.surfaces, id);
    std::string& obstacle = obstacles[id] =
        reading.chosen ? obstacleToAnyChange(subject, id, surface) : "was not chosen";
    if (obstacle.empty()) obstacle = obstacleTo(*surface, reading);
    if (obstacle.empty()) change(*surface);
  }
  variant.scene = keepingChangedParameters(variant.scene, subject.scene.start);
  std::map<ObjectId, std::string> names;
  for (const Subject::Draw& draw : subject.draws) {
    std::vector<std::string> changed;
    std::string reason = "samples no texture";
    for (const SampledTexture& each : draw.sampled) {
      if (each.texture == ObjectId::None) continue;
      const std::string& name =
          names.contains(each.texture) ? names[each.texture] : names[each.texture] = subject.nameOf(each.texture);
      if (obstacles[each.texture].empty()) changed.push_back(name);
      reason = name + " " + obstacles[each.texture];
    }
    variant.effects[draw.event] = changed.empty() ? Effect::skipped(reason) : Effect::on(listOfNames(changed));
  }
  return variant;
}

std::string unlessResizable(const Format& format) {
  return format.compressed() || format.integer() ? fmt::format("is {}, which cannot be resized", format.name) : "";
}

/// A whole layer's `contents` step, at another size and level.
Call resampled(const Call& step, const Format& format, Extent size, uint32_t level) {
  TextureRegion region = TextureRegion::from(step.arg(0));
  const Bytes texels = step.arg(1).blob().read();
  if (texels.size() != uint64_t{region.size.width} * region.size.height * storedFormat(format).blockBytes)
    throw inputError("the capture is damaged: some contents do not fit their texture");
  const Blob smaller(resample(storedFormat(format), texels, region.size, size));
  region.mipLevel = level;
  region.size = {size.width, size.height};
  return {Op::contents, step.self, {region.toValue(), smaller}};
}

void setShape(Surface& surface, Level first, uint32_t levels) {
  surface.levels.clear();
  surface.setLevels(first, 0, levels);
  if (surface.fixedLevels > 0) surface.fixedLevels = surface.levelCount();
  // A texture that lacks a level up to this one is sampled as black.
  if (double* last = findIn(surface.parameters, GL_TEXTURE_MAX_LEVEL)) *last = surface.levelCount() - 1;
}

bool isPowerOfTwo(Extent size) { return std::has_single_bit(size.width) && std::has_single_bit(size.height); }

void dropLevels(Surface& surface, uint32_t count) {
  const auto levelIn = [](Call& step) -> Value& {
    return step.op == Op::contents ? step.editArg(0).at("mipLevel") : step.editArg(1);
  };
  std::erase_if(surface.contents, [&](Call& step) { return levelIn(step).u32() < count; });
  for (Call& step : surface.contents) levelIn(step) = levelIn(step).u32() - count;
  setShape(surface, *surface.find(count, 0), surface.levelCount() - count);
}

}  // namespace

Variant mipmaps(const Subject& subject) {
  const auto obstacle = [&](const Surface& surface, const Reading& reading) -> std::string {
    const auto [size, format] = *surface.base();
    if (surface.levelCount() > 1) return "already has mipmaps";
    if (size.width == 1 && size.height == 1) return "is a single texel";
    if (reading.onlyByTexel) return "is read by texel coordinates";
    if (reading.heldToOneLevel) return "has a sampler that does not use mipmaps";
    if (subject.scene.start.context(surface.context).version() == 1 && !isPowerOfTwo(size))
      return "is no power of two, as WebGL 1 needs for mipmaps";
    return unlessResizable(*format);
  };
  return withTextures(subject, obstacle, [&](Surface& surface) {
    setShape(surface, *surface.base(), kMostMipLevels);
    for (size_t index = 0; index < surface.contents.size(); ++index) {
      const uint32_t next = surface.contents[index].arg(0)["mipLevel"].u32() + 1;
      if (const Level* level = surface.find(next, 0))
        surface.contents.push_back(resampled(surface.contents[index], *level->format, level->size, next));
    }
    double& filter = surface.parameters[GL_TEXTURE_MIN_FILTER];
    filter = filter == GL_LINEAR ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
  });
}

Variant withSmallerTextures(const Subject& subject, uint32_t halvings) {
  const auto obstacle = [&](const Surface& surface, const Reading& reading) -> std::string {
    const auto [size, format] = *surface.base();
    if (levelSize(size, halvings) == size) return "is a single texel";
    if (reading.byTexelUnmeasured) return "is read by texel coordinates";
    const Level* level = surface.find(halvings, 0);
    const bool hasLevel =
        level && level->size.width % format->blockWidth == 0 && level->size.height % format->blockHeight == 0;
    return hasLevel ? "" : unlessResizable(*format);
  };
  return withTextures(subject, obstacle, [&](Surface& surface) {
    if (surface.find(halvings, 0)) return dropLevels(surface, halvings);
    const Level smaller{levelSize(surface.base()->size, halvings), surface.base()->format};
    std::erase_if(surface.contents, [](const Call& step) { return step.arg(0)["mipLevel"].u32() > 0; });
    for (Call& step : surface.contents) step = resampled(step, *smaller.format, smaller.size, 0);
    setShape(surface, smaller, 1);
  });
}

Variant texturesBc(const Subject& subject) {
  const auto obstacle = [&](const Surface& surface, const Reading&) -> std::string {
    const auto [size, format] = *surface.base();
    if (format->compressed()) return "is already compressed";
    if (!subject.hasBc) return "cannot be compressed for an adapter without S3TC";
    if (format->stored != Stored::Bytes || surface.isLayered())
      return fmt::format("is {}, and only 8-bit colour in one layer is compressed", format->name);
    const bool fits = size.width % 4 == 0 && size.height % 4 == 0 && (surface.levelCount() == 1 || isPowerOfTwo(size));
    return fits ? "" : "is not a whole number of 4x4 blocks";
  };
  return withTextures(subject, obstacle, [](Surface& surface) {
    const Bytes first = surface.contents[0].arg(1).blob().read();
    bool opaque = true;
    for (size_t alpha = 3; alpha < first.size(); alpha += 4) opaque = opaque && first[alpha] == 255;
    const Format& bytes = *formatOf(GL_RGBA8);
    const Enum linear = opaque ? GL_COMPRESSED_RGB_S3TC_DXT1_EXT : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
    const Enum srgb = opaque ? GL_COMPRESSED_SRGB_S3TC_DXT1_EXT : GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT;
    const Format* format = formatOf(surface.base()->format->srgb ? srgb : linear);
    for (Call& step : surface.contents) {
      const auto [level, aspect, origin, size] = TextureRegion::from(step.arg(0));
      const Bytes rows = packedForUpload(bytes, step.arg(1).blob().read(), size.width, size.height);
      const Blob blocks(compressBc(storedFormat(bytes), *bcFormatFor(storedFormat(bytes), opaque), rows, size));
      step = {Op::glCompressedTexImage2D,
              surface.context,
              {surface.targetOf(origin.z), level, format->code, size.width, size.height, 0, blocks}};
    }
    if (double* most = findIn(surface.parameters, GL_TEXTURE_MAX_LEVEL))
      *most = std::min<double>(*most, surface.levelCount() - 1);
    surface.fixedLevels = 0;
    for (auto& [place, level] : surface.levels) level.format = format;
  });
}

}  // namespace framescope::webgl
