#include "webgl/model/draw.hpp"

#include <fmt/format.h>

namespace framescope::webgl {
namespace {

uint64_t primitivesOfRun(Enum mode, uint64_t count) {
  if (mode == GL_POINTS) return count;
  if (mode == GL_LINES || mode == GL_TRIANGLES) return count / (mode == GL_LINES ? 2 : 3);
  if (mode == GL_LINE_LOOP) return count > 1 ? count : 0;
  return count - std::min<uint64_t>(count, mode == GL_LINE_STRIP ? 1 : 2);
}

}  // namespace

DrawArguments DrawArguments::of(const Call& draw) {
  const std::string_view name = nameOf(draw.op);
  const bool indexed = name.find("Elements") != std::string_view::npos,
             instanced = name.find("Instanced") != std::string_view::npos;
  DrawArguments read{enumIn(draw.arg(0))};
  if (!name.starts_with("gl.multi")) {
    const size_t skipped = draw.op == Op::glDrawRangeElements ? 2 : 0;
    const auto at = [&](size_t index) { return countIn(draw.arg(index + skipped)); };
    read.indexType = indexed ? at(2) : 0;
    read.parts = {{at(indexed ? 1 : 2), at(indexed ? 3 : 1), instanced ? at(indexed ? 4 : 3) : 1}};
    return read;
  }
  read.indexType = indexed ? enumIn(draw.arg(3)) : 0;
  const Value &counts = draw.arg(indexed ? 1 : 3), &starts = draw.arg(indexed ? 4 : 1),
              &instances = draw.arg(indexed ? 6 : 5);
  for (size_t part = 0; part < counts.elements().size() && part < countIn(draw.args.back()); ++part)
    read.parts.push_back({countIn(counts[part]), countIn(starts[part]), instanced ? countIn(instances[part]) : 1});
  return read;
}

uint64_t DrawArguments::vertices() const {
  uint64_t total = 0;
  for (const Part& part : parts) total += uint64_t{part.count} * part.instances;
  return total;
}

uint64_t DrawArguments::primitives(ByteView indices) const {
  uint64_t total = 0;
  for (const Part& part : parts) {
    uint64_t made = 0, runStart = 0;
    for (uint64_t index = 0; index < part.count && part.start + (index + 1) * indexBytes() <= indices.size(); ++index) {
      const ByteView bytes = indices.subspan(part.start + index * indexBytes(), indexBytes());
      if (std::ranges::count(bytes, 0xff) == indexBytes())
        made += primitivesOfRun(mode, index - std::exchange(runStart, index + 1));
    }
    total += (made + primitivesOfRun(mode, part.count - runStart)) * part.instances;
  }
  return total;
}

Enum SampledTexture::parameter(const State& state, Enum name) const {
  const Sampler* own = findIn(state.samplers, sampler);
  const Surface* surface = findIn(state.surfaces, texture);
  if (const double* value = own ? findIn(own->parameters, name) : surface ? findIn(surface->parameters, name) : nullptr)
    return enumIn(*value);
  static const std::map<Enum, Enum> kDefaults{{GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR},
                                              {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                              {GL_TEXTURE_WRAP_S, GL_REPEAT},
                                              {GL_TEXTURE_WRAP_T, GL_REPEAT},
                                              {GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL},
                                              {GL_TEXTURE_MAX_ANISOTROPY_EXT, 1}};
  const Enum* usual = findIn(kDefaults, name);
  return usual ? *usual : GL_NONE;
}

std::vector<SampledTexture> sampledTextures(const State& state, ObjectId context) {
  std::vector<SampledTexture> all;
  const Program* program = state.findProgram(context);
  if (!program) return all;
  const Settings& settings = state.settings(context);
  for (const Uniform& uniform : program->uniforms) {
    for (size_t index = 0; uniform.type->textureTarget && index < uniform.values.size(); ++index) {
      const uint32_t unit = enumIn(uniform.values[index]);
      all.push_back(
          {index == 0 ? uniform.name : fmt::format("{}[{}]", uniform.name.substr(0, uniform.name.rfind('[')), index),
           uniform.type, unit, settings.bound(Op::glBindTexture, uniform.type->textureTarget, unit),
           settings.bound(Op::glBindSampler, unit)});
    }
  }
  return all;
}

std::vector<UsedAttribute> usedAttributes(const State& state, ObjectId context) {
  std::vector<UsedAttribute> all;
  const Program* program = state.findProgram(context);
  const VertexArray* vertices = state.findVertexArray(context);
  if (!program || !vertices) return all;
  for (const Value& each : (*program)["attributes"].elements()) {
    const uint32_t columns = ValueType::of(each["type"].u32()).columns;
    for (uint32_t column = 0; column < columns; ++column) {
      const uint32_t location = enumIn(each["location"]) + column;
      const Attribute* array = findIn(vertices->attributes, location);
      all.push_back({std::string(each["name"].text()) + (columns > 1 ? fmt::format("[{}]", column) : ""), location,
                     array && array->enabled ? array : nullptr});
    }
  }
  std::ranges::stable_sort(all, {}, &UsedAttribute::location);
  return all;
}

const Attachment* testedAttachment(const State& state, ObjectId context, Enum point) {
  const Framebuffer* framebuffer = state.findFramebuffer(context);
  const bool tests = state.settings(context).enabled(point == GL_DEPTH_ATTACHMENT ? GL_DEPTH_TEST : GL_STENCIL_TEST);
  // A canvas that has stencil always has room for depth too.
  const bool isHidden = framebuffer && point == GL_DEPTH_ATTACHMENT &&
                        state.settings(context).framebuffer() == state.context(context).framebuffer &&
                        !state.context(context).attribute("depth");
  return framebuffer && tests && !isHidden ? framebuffer->find(point) : nullptr;
}

bool writesDepthOrStencil(const State& state, ObjectId context) {
  const Settings& settings = state.settings(context);
  if (testedAttachment(state, context, GL_DEPTH_ATTACHMENT) && numberIn(settings(Op::glDepthMask)[0]) != 0) return true;
  const auto changesStencil = [&](Enum face) {
    return (enumIn(settings(Op::glStencilMaskSeparate, face)[1]) & 0xff) != 0 &&
           std::ranges::count(settings(Op::glStencilOpSeparate, face), Value(GL_KEEP)) < 3;
  };
  return testedAttachment(state, context, GL_STENCIL_ATTACHMENT) &&
         (changesStencil(GL_FRONT) || changesStencil(GL_BACK));
}

Extent framebufferSize(const State& state, ObjectId context) {
  std::optional<Extent> least;
  const Framebuffer* framebuffer = state.findFramebuffer(context);
  for (const auto& [point, attachment] : framebuffer ? framebuffer->attachments : Framebuffer().attachments) {
    const Level* level = state.surface(attachment.surface).find(attachment.level, attachment.layer);
    if (!level) continue;
    const Extent so = least.value_or(level->size);
    least = Extent{std::min(so.width, level->size.width), std::min(so.height, level->size.height)};
  }
  return least.value_or(Extent{});
}

uint32_t framebufferSamples(const State& state, ObjectId context) {
  const Framebuffer* framebuffer = state.findFramebuffer(context);
  return framebuffer && !framebuffer->attachments.empty()
             ? state.surface(framebuffer->attachments.begin()->second.surface).samples
             : 1;
}

}  // namespace framescope::webgl
