#include "webgl/rewrite/definitions.hpp"

#include "webgl/model/access.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

/// They only let calls pass that would otherwise fail, and a capture has none of those.
Array helperExtensions() {
  return {"OES_vertex_array_object",
          "ANGLE_instanced_arrays",
          "EXT_disjoint_timer_query",
          "EXT_disjoint_timer_query_webgl2",
          "EXT_blend_minmax",
          "EXT_float_blend",
          "EXT_color_buffer_float",
          "WEBGL_color_buffer_float",
          "EXT_color_buffer_half_float",
          "OES_texture_float",
          "OES_texture_half_float",
          "EXT_texture_filter_anisotropic",
          "WEBGL_compressed_texture_s3tc",
          "WEBGL_compressed_texture_s3tc_srgb"};
}

void addLevels(Writer& out, const Surface& surface) {
  const auto [size, format] = *surface.base();
  if (!surface.isTexture() && surface.samples > 1)
    return out.gl(Op::glRenderbufferStorageMultisample,
                  {GL_RENDERBUFFER, surface.samples, format->code, size.width, size.height});
  if (!surface.isTexture())
    return out.gl(Op::glRenderbufferStorage, {GL_RENDERBUFFER, format->code, size.width, size.height});
  if (surface.fixedLevels > 0) {
    Array args{surface.target, surface.fixedLevels, format->code, size.width, size.height};
    if (surface.isLayered()) args.emplace_back(size.layers);
    return out.gl(surface.isLayered() ? Op::glTexStorage3D : Op::glTexStorage2D, args);
  }
  for (const auto& [place, level] : surface.levels) {
    // The uploads of a compressed one make its levels.
    if (level.format->compressed()) continue;
    Array args{surface.targetOf(place.second), place.first, level.format->code, level.size.width, level.size.height};
    if (surface.isLayered()) args.emplace_back(level.size.layers);
    args.insert(args.end(), {0, level.format->format, level.format->uploadType, Value()});
    out.gl(surface.isLayered() ? Op::glTexImage3D : Op::glTexImage2D, args);
  }
}

void addAttachments(Writer& out, const State& start, const Framebuffer& framebuffer) {
  for (const auto& [point, attachment] :
       framebuffer.ofCanvas ? decltype(framebuffer.attachments){} : framebuffer.attachments) {
    const auto [id, level, layer, views] = attachment;
    const Surface& surface = start.surface(id);
    if (!surface.isTexture()) {
      out.gl(Op::glFramebufferRenderbuffer, {GL_FRAMEBUFFER, point, GL_RENDERBUFFER, id});
    } else if (views > 0) {
      out.gl(Op::glFramebufferTextureMultiviewOVR, {GL_FRAMEBUFFER, point, id, level, layer, views});
    } else if (surface.isLayered()) {
      out.gl(Op::glFramebufferTextureLayer, {GL_FRAMEBUFFER, point, id, level, layer});
    } else {
      out.gl(Op::glFramebufferTexture2D, {GL_FRAMEBUFFER, point, surface.targetOf(layer), id, level});
    }
  }
  const Context& context = start.context(framebuffer.context);
  if (context.version() == 2 || std::ranges::count(context.extensions(), "WEBGL_draw_buffers") > 0)
    out.gl(Op::glDrawBuffers, {Value(Array(framebuffer.drawBuffers.begin(), framebuffer.drawBuffers.end()))});
  if (context.version() == 2) out.gl(Op::glReadBuffer, {framebuffer.readBuffer});
}

void addAttributes(Writer& out, const VertexArray& array) {
  out.gl(Op::glBindBuffer, {GL_ELEMENT_ARRAY_BUFFER, reference(array.indices)});
  for (const auto& [index, each] : array.attributes) {
    const uint64_t offset = each.buffer == ObjectId::None ? 0 : each.offset;
    out.gl(Op::glBindBuffer, {GL_ARRAY_BUFFER, reference(each.buffer)});
    if (each.integer) {
      out.gl(Op::glVertexAttribIPointer, {index, each.size, each.type, each.stride, offset});
    } else {
      out.gl(Op::glVertexAttribPointer, {index, each.size, each.type, each.normalised, each.stride, offset});
    }
    if (each.enabled) out.gl(Op::glEnableVertexAttribArray, {index});
    if (each.divisor) out.gl(Op::glVertexAttribDivisor, {index, each.divisor});
  }
}

void bindSurface(Writer& out, ObjectId id, const Surface& surface) {
  out.gl(surface.isTexture() ? Op::glBindTexture : Op::glBindRenderbuffer, {surface.target, id});
}

}  // namespace

Call creationOf(const State& start, ObjectId id) {
  if (const Context* context = findIn(start.contexts, id)) {
    Value descriptor = context->descriptor;
    descriptor.at("helpers") = helperExtensions();
    return {Op::glCreateContext, {}, {descriptor}, id};
  }
  if (const Program* program = findIn(start.programs, id)) {
    Dict descriptor;
    for (const char* key : {"vertex", "fragment", "attributes", "varyings", "bufferMode"})
      descriptor.emplace_back(key, (*program)[key]);
    return {Op::glCreateProgram, program->context, {descriptor}, id};
  }
  const Surface* surface = findIn(start.surfaces, id);
  const Op op = surface                      ? (surface->isTexture() ? Op::glCreateTexture : Op::glCreateRenderbuffer)
                : start.buffers.contains(id) ? Op::glCreateBuffer
                : start.framebuffers.contains(id) ? Op::glCreateFramebuffer
                : start.vertexArrays.contains(id) ? Op::glCreateVertexArray
                : start.samplers.contains(id)     ? Op::glCreateSampler
                                                  : Op::glCreateTransformFeedback;
  return {op, start.findObject(id)->context, {}, id};
}

void addStorage(Writer& out, const State& start, ObjectId id) {
  if (const BufferObject* buffer = findIn(start.buffers, id); buffer && buffer->target) {
    out.gl(Op::glBindBuffer, {buffer->target, id});
    const bool isWhole = buffer->contents && buffer->contents->size() == buffer->size;
    out.gl(Op::glBufferData, {buffer->target, isWhole ? Value(*buffer->contents) : Value(buffer->size), buffer->usage});
    out.gl(Op::glBindBuffer, {buffer->target, Value()});
  }
  const Surface* surface = findIn(start.surfaces, id);
  if (!surface || !surface->target || surface->ofCanvas) return;
  bindSurface(out, id, *surface);
  if (surface->base()) addLevels(out, *surface);
}

void addStartingContents(Writer& out, const State& start, ObjectId id, uint32_t aspects) {
  const Surface* surface = findIn(start.surfaces, id);
  if (!surface) return;
  for (const Call& step : surface->contents) {
    if (step.op != Op::contents) {
      bindSurface(out, id, *surface);
      out.add(step);
    } else if (aspects & aspectBit(step.arg(0)["aspect"].text())) {
      addContents(out, *surface, step);
    }
  }
}

void addProperties(Writer& out, const State& start, ObjectId id) {
  if (const Surface* surface = findIn(start.surfaces, id); surface && !surface->parameters.empty()) {
    bindSurface(out, id, *surface);
    for (const auto& [name, value] : surface->parameters)
      out.gl(Op::glTexParameterf, {surface->target, name, storable(value)});
  }
  if (const Sampler* sampler = findIn(start.samplers, id)) {
    for (const auto& [name, value] : sampler->parameters) out.gl(Op::glSamplerParameterf, {id, name, storable(value)});
  }
  if (const Program* program = findIn(start.programs, id)) {
    out.gl(Op::glUseProgram, {id});
    for (const Uniform& uniform : program->uniforms) out.add(uniform.setter(out.context));
    for (const auto& [name, binding] : program->blockBindings) out.gl(Op::glUniformBlockBinding, {id, name, binding});
  }
  if (const Framebuffer* framebuffer = findIn(start.framebuffers, id)) {
    out.aside([&] {
      out.gl(Op::glBindFramebuffer, {GL_FRAMEBUFFER, id});
      addAttachments(out, start, *framebuffer);
    });
  }
  if (const VertexArray* array = findIn(start.vertexArrays, id)) {
    out.gl(Op::glBindVertexArray, {id});
    addAttributes(out, *array);
    out.gl(Op::glBindVertexArray, {Value()});
  }
  if (const Feedback* feedback = findIn(start.feedbacks, id)) {
    out.gl(Op::glBindTransformFeedback, {GL_TRANSFORM_FEEDBACK, id});
    for (const auto& [index, bind] : feedback->buffers) out.add(bind);
    out.gl(Op::glBindTransformFeedback, {GL_TRANSFORM_FEEDBACK, Value()});
  }
}

std::vector<ObjectId> partsOf(const State& state, ObjectId id) {
  std::vector<ObjectId> parts;
  if (const Framebuffer* framebuffer = findIn(state.framebuffers, id)) {
    for (const auto& [point, attachment] : framebuffer->attachments) parts.push_back(attachment.surface);
  }
  if (const VertexArray* array = findIn(state.vertexArrays, id)) {
    parts.push_back(array->indices);
    for (const auto& [index, attribute] : array->attributes) parts.push_back(attribute.buffer);
  }
  if (const Feedback* feedback = findIn(state.feedbacks, id)) {
    for (const auto& [index, bind] : feedback->buffers) parts.push_back(bind.arg(2).object());
  }
  std::erase(parts, ObjectId::None);
  return parts;
}

}  // namespace framescope::webgl
