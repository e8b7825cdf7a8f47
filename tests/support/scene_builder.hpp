#pragma once

#include <string>
#include <vector>

#include "frame/region.hpp"
#include "support/stream_builder.hpp"

namespace framescope::test {

inline constexpr const char* kPlainVertex = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }\n";
inline constexpr const char* kPlainFragment = "@fragment fn fs() -> @location(0) vec4f { return vec4f(0.5); }";
inline constexpr const char* kSamplingFragment = R"(
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;
@fragment fn fs() -> @location(0) vec4f { return textureSample(image, how, vec2f()); })";
inline constexpr const char* kLoadingFragment = R"(
@group(0) @binding(0) var image: texture_2d<f32>;
@fragment fn fs() -> @location(0) vec4f { return textureLoad(image, vec2u(), 0); })";

/// Writes a frame of labelled objects, with real shaders, in one command buffer. `more` adds to a descriptor or
/// replaces its members.
class SceneBuilder : public StreamBuilder {
 public:
  struct Image {
    ObjectId texture;
    ObjectId view;
  };

  SceneBuilder() { call(Op::createCommandEncoder); }

  /// 8 by 8 and rgba8unorm, with a view that is labelled "LABEL-view".
  Image image(const std::string& label, const Dict& more = {}) {
    using namespace frame::texture_usage;
    const Dict usual{{"label", label},
                     {"size", frame::Extent{8, 8, 1}.toValue()},
                     {"format", "rgba8unorm"},
                     {"mipLevelCount", 1},
                     {"usage", kRenderAttachment | kTextureBinding}};
    const ObjectId made = make(Op::createTexture, with(usual, more));
    return {made, make(Op::createView, {{"label", label + "-view"}}, made)};
  }

  /// Gives the first level of such an image one colour, from before the frame.
  void fill(Image filled, const Bytes& texel) {
    Bytes texels;
    for (int index = 0; index < 64; ++index) texels.insert(texels.end(), texel.begin(), texel.end());
    const frame::TextureRegion region{.size = {8, 8, 1}};
    stream.setup.push_back({Op::contents, filled.texture, {region.toValue(), Blob(std::move(texels))}});
  }

  ObjectId pipeline(const std::string& label, const std::string& fragment = kPlainFragment, const Dict& target = {},
                    const Dict& more = {}, const std::string& vertex = kPlainVertex) {
    const ObjectId module = make(Op::createShaderModule, {{"label", label + "-code"}, {"code", vertex + fragment}});
    const Dict stage{{"module", module}, {"targets", Array{with({{"format", "rgba8unorm"}}, target)}}};
    const Dict usual{{"label", label}, {"layout", "auto"}, {"vertex", Dict{{"module", module}}}, {"fragment", stage}};
    return make(Op::createRenderPipeline, with(usual, more));
  }

  ObjectId computePipeline(const std::string& label, const std::string& code) {
    const ObjectId module = make(Op::createShaderModule, {{"label", label + "-code"}, {"code", code}});
    return make(Op::createComputePipeline,
                {{"label", label}, {"layout", "auto"}, {"compute", Dict{{"module", module}}}});
  }

  /// Sets the pipeline, and a group labelled "bound" of these resources from binding 0 on.
  void use(ObjectId program, const Array& resources = {}) {
    call(Op::setPipeline, {program});
    if (resources.empty()) return;
    const ObjectId layout = make(Op::getBindGroupLayout, {}, program);
    stream.setup.back().args = {0};
    Array entries;
    for (const Value& resource : resources)
      entries.emplace_back(Dict{{"binding", entries.size()}, {"resource", resource}});
    call(Op::setBindGroup,
         {0, make(Op::createBindGroup, {{"label", "bound"}, {"layout", layout}, {"entries", entries}})});
  }

  void draw(ObjectId program, const Array& resources = {}) {
    use(program, resources);
    call(Op::draw, {3});
  }

  /// Clears and stores its target, unless `colour` says otherwise.
  void beginPass(const std::string& label, Image target, const Dict& colour = {}, const Dict& more = {}) {
    const Dict attachment = with({{"view", target.view}, {"loadOp", "clear"}, {"storeOp", "store"}}, colour);
    call(Op::beginRenderPass, {with({{"label", label}, {"colorAttachments", Array{attachment}}}, more)});
  }

  /// A pass of one draw, which are two events.
  void pass(const std::string& label, Image target, ObjectId program, const Array& resources = {},
            const Dict& colour = {}) {
    beginPass(label, target, colour);
    draw(program, resources);
    call(Op::end);
  }

  /// Submits the frame, and gives it flat.
  CallStream done() {
    submit();
    return flat();
  }

 private:
  static Dict with(Dict usual, const Dict& more) {
    Value merged(std::move(usual));
    for (const auto& [key, value] : more) merged.at(key) = value;
    return merged.members();
  }
};

}  // namespace framescope::test
