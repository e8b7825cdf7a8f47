#pragma once

#include "capture/call.hpp"
#include "frame/region.hpp"
#include "webgl/model/names.hpp"

namespace framescope::webgl {

/// Writes the call stream of one WebGL 2 context with a canvas of 8 by 8 pixels, as docs/file-format.md describes it.
class WebGlStream {
 public:
  explicit WebGlStream(bool keepsPicture = false) {
    context = make(Op::glCreateContext, Dict{{"version", 2}, {"keeps", keepsPicture}, {"width", 8}, {"height", 8}});
    canvas = make(Op::glCreateCanvasImage, Dict{{"colour", true}});
    make(Op::glCreateCanvasImage, Dict{{"colour", false}});
  }

  ObjectId make(Op op, Dict descriptor = {}) {
    stream.setup.push_back({op, context, {std::move(descriptor)}, ObjectId{++lastId_}});
    return ObjectId{lastId_};
  }

  void setUp(Op op, Array args) { stream.setup.push_back({op, context, std::move(args)}); }
  void add(Op op, Array args) { stream.frame.push_back({op, context, std::move(args)}); }
  void draw() { add(Op::glDrawArrays, {GL_TRIANGLES, 0, 3}); }
  void endFrame() { stream.frame.push_back({Op::endFrame, {}, {Value(Array{canvas})}}); }

  /// A square of bytes with so many levels, which is left bound.
  ObjectId texture(uint32_t side, uint32_t levels = 1) {
    const ObjectId id = make(Op::glCreateTexture);
    setUp(Op::glBindTexture, {GL_TEXTURE_2D, id});
    for (uint32_t level = 0; level < levels; ++level, side /= 2) {
      setUp(Op::glTexImage2D, {GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, {}});
      const TextureRegion region{.mipLevel = level, .size = {side, side}};
      stream.setup.push_back({Op::contents, id, {region.toValue(), Blob(Bytes(size_t{side} * side * 4, 255))}});
    }
    return id;
  }

  ObjectId framebuffer(ObjectId colour) {
    const ObjectId id = make(Op::glCreateFramebuffer);
    setUp(Op::glBindFramebuffer, {GL_FRAMEBUFFER, id});
    setUp(Op::glFramebufferTexture2D, {GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour, 0});
    setUp(Op::glBindFramebuffer, {GL_FRAMEBUFFER, {}});
    return id;
  }

  /// Uses a program that samples the texture on unit 0.
  void useSamplingProgram() {
    const Dict sampler{{"name", "image"}, {"type", GL_SAMPLER_2D}, {"size", 1}};
    const Dict program{
        {"vertex", "void main() { gl_Position = vec4(0); }"},
        {"fragment", "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0)); }"},
        {"uniforms", Array{sampler}}};
    setUp(Op::glUseProgram, {make(Op::glCreateProgram, program)});
  }

  CallStream stream;
  ObjectId context{};
  ObjectId canvas{};

 private:
  uint32_t lastId_ = 0;
};

}  // namespace framescope::webgl
