#include "webgpu/rewrite/fill.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "frame/region.hpp"
#include "webgpu/rewrite/copy_resource.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kStencilBits = 8;

/// Stencil cannot be a shader's output, so each instance of the draw keeps the samples that have its bit set.
std::string fillShader(const Texture& texture, const TextureRegion& region, bool stencil) {
  const ChannelType type = texture.format->type;
  const char* colour = type == ChannelType::Uint ? "vec4u" : type == ChannelType::Sint ? "vec4i" : "vec4f";
  const bool depth = texture.format->depth && !stencil;
  const std::string output = stencil ? ""
                             : depth ? "-> @builtin(frag_depth) f32"
                                     : fmt::format("-> @location(0) {}", colour);
  return fmt::format(R"(
@group(0) @binding(0) var<storage> samples: array<{element}>;
struct Corner {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat, either) bit: u32 }}
@vertex fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) bit: u32) -> Corner {{
  return Corner(vec4f(vec2f(vec2(index & 1, index >> 1)) * 4 - 1, 0, 1), bit);
}}
@fragment fn fill(corner: Corner{sample}) {output} {{
  let texel = vec2u(corner.at.xy) - vec2({x}u, {y}u);
  let value = samples[(texel.y * {width} + texel.x) * {samples} + {index}];
  {use}
}})",
                     fmt::arg("element", stencil ? "u32"
                                         : depth ? "f32"
                                                 : colour),
                     // Compatibility mode has no sample_index.
                     fmt::arg("sample", texture.samples > 1 ? ", @builtin(sample_index) index: u32" : ""),
                     fmt::arg("index", texture.samples > 1 ? "index" : "0"), fmt::arg("output", output),
                     fmt::arg("x", region.origin.x), fmt::arg("y", region.origin.y),
                     fmt::arg("width", region.size.width), fmt::arg("samples", texture.samples),
                     fmt::arg("use", stencil ? "if (((value >> corner.bit) & 1) == 0) { discard; }" : "return value;"));
}

class TextureFiller {
 public:
  TextureFiller(const Texture& texture, IdSource& ids, Calls& calls) : texture_(texture), ids_(ids), calls_(calls) {}

  void fill(const std::vector<const Call*>& contents) {
    // A copy to depth or stencil must cover a whole layer, so the bands of one are joined.
    std::map<std::tuple<uint32_t, uint32_t, std::string>, Bytes> layers;
    for (const Call* step : contents) {
      const TextureRegion region = TextureRegion::from(step->arg(0));
      const TexelLayout layout = TexelLayout::of(texture_, region);
      const Blob& blob = step->arg(1).blob();
      check(region, layout, blob);
      if (layout.loadedByShader) {
        draw(region, layout, blob);
      } else if (!texture_.format->depthOrStencil()) {
        write(region, blob);
      } else {
        Bytes& layer = layers[{region.mipLevel, region.origin.z, region.aspect}];
        layer.resize(layout.rowBytes * texture_.mipSize(region.mipLevel).height);
        std::ranges::copy(blob.read(), &layer[layout.rowBytes * region.origin.y]);
      }
    }
    for (auto& [key, bytes] : layers) {
      const auto& [mipLevel, layer, aspect] = key;
      const Extent mip = texture_.mipSize(mipLevel);
      write({mipLevel, aspect, {0, 0, layer}, {mip.width, mip.height, 1}}, Blob(std::move(bytes)));
    }
  }

 private:
  void check(const TextureRegion& region, const TexelLayout& layout, const Blob& blob) const {
    const Extent mip = texture_.mipSize(region.mipLevel);
    const bool inside = region.size.width == mip.width && uint64_t{region.origin.y} + region.size.height <= mip.height;
    if (!inside || blob.size() == 0 || blob.size() != layout.rowBytes * layout.rows) {
      throw inputError("the capture is damaged: some contents do not fit texture {}", numberOf(texture_.id));
    }
  }

  void write(const TextureRegion& region, const Blob& blob) {
    const Dict destination{{"texture", texture_.id},
                           {"mipLevel", region.mipLevel},
                           {"aspect", region.aspect},
                           {"origin", region.origin.toValue()}};
    const Dict layout{{"bytesPerRow", TexelLayout::of(texture_, region).rowBytes}};
    calls_.push_back({Op::writeTexture, ObjectId::None, {destination, blob, layout, region.size.toValue()}});
  }

  ObjectId makePipeline(ObjectId module, bool stencil, uint32_t bit) {
    const TextureFormat& format = *texture_.format;
    Value descriptor = Dict{{"layout", "auto"},
                            {"vertex", Dict{{"module", module}}},
                            {"fragment", Dict{{"module", module}, {"targets", Array{}}}},
                            {"multisample", Dict{{"count", texture_.samples}}}};
    Value& target =
        format.depthOrStencil() ? descriptor.at("depthStencil") : descriptor.at("fragment").at("targets").at(0);
    target.at("format") = format.name;
    if (format.depth) {
      target.at("depthWriteEnabled") = !stencil;
      target.at("depthCompare") = "always";
    }
    if (stencil) {
      for (const char* face : {"stencilFront", "stencilBack"}) target.at(face) = Dict{{"passOp", "replace"}};
      target.at("stencilWriteMask") = 1U << bit;
    }
    return ids_.make(calls_, Op::createRenderPipeline, descriptor.members());
  }

  Value passFor(const TextureRegion& region) {
    const Dict part{{"dimension", "2d"},
                    {"baseMipLevel", region.mipLevel},
                    {"mipLevelCount", 1},
                    {"baseArrayLayer", region.origin.z},
                    {"arrayLayerCount", 1}};
    const ObjectId view = ids_.make(calls_, Op::createView, texture_.id, {part});
    Value pass = Dict{{"colorAttachments", Array{}}};
    const TextureFormat& format = *texture_.format;
    Value& attachment = format.depthOrStencil() ? pass.at("depthStencilAttachment") : pass.at("colorAttachments").at(0);
    attachment.at("view") = view;
    const auto keep = [&](const char* load, const char* store) {
      attachment.at(load) = "load";
      attachment.at(store) = "store";
    };
    if (format.depth) keep("depthLoadOp", "depthStoreOp");
    if (format.stencil) keep("stencilLoadOp", "stencilStoreOp");
    if (!format.depthOrStencil()) keep("loadOp", "storeOp");
    return pass;
  }

  void draw(const TextureRegion& region, const TexelLayout& layout, const Blob& blob) {
    const ObjectId samples = ids_.make(
        calls_, Op::createBuffer, {{"size", blob.size()}, {"usage", buffer_usage::kStorage | buffer_usage::kCopyDst}});
    calls_.push_back({Op::writeBuffer, ObjectId::None, {samples, 0, blob}});
    const ObjectId module =
        ids_.make(calls_, Op::createShaderModule, {{"code", fillShader(texture_, region, layout.stencil)}});
    const Value descriptor = passFor(region);
    const ObjectId encoder = ids_.make(calls_, Op::createCommandEncoder);
    const ObjectId pass = ids_.make(calls_, Op::beginRenderPass, encoder, {descriptor});
    calls_.push_back(
        {Op::setScissorRect, pass, {region.origin.x, region.origin.y, region.size.width, region.size.height}});
    calls_.push_back({Op::setStencilReference, pass, {0xff}});
    for (uint32_t bit = 0; bit < (layout.stencil ? kStencilBits : 1); ++bit) {
      const ObjectId pipeline = makePipeline(module, layout.stencil, bit);
      const ObjectId groupLayout = ids_.make(calls_, Op::getBindGroupLayout, pipeline, {0});
      const Dict entry{{"binding", 0}, {"resource", Dict{{"buffer", samples}}}};
      const ObjectId group =
          ids_.make(calls_, Op::createBindGroup, {{"layout", groupLayout}, {"entries", Array{entry}}});
      calls_.push_back({Op::setPipeline, pass, {pipeline}});
      calls_.push_back({Op::setBindGroup, pass, {0, group}});
      calls_.push_back({Op::draw, pass, {3, 1, 0, bit}});
    }
    calls_.push_back({Op::end, pass});
    finishAndSubmit(calls_, ids_, encoder);
  }

  const Texture& texture_;
  IdSource& ids_;
  Calls& calls_;
};

}  // namespace

Calls fillCalls(const Model& model, ObjectId resource, IdSource& ids) {
  Calls calls;
  if (const Texture* texture = model.findTexture(resource)) {
    TextureFiller(*texture, ids, calls).fill(model.contents(resource));
    return calls;
  }
  for (const Call* step : model.contents(resource)) {
    calls.push_back({Op::writeBuffer, ObjectId::None, {resource, step->arg(0)["offset"], step->arg(1)}});
  }
  return calls;
}

}  // namespace framescope::webgpu
