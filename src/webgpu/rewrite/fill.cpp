#include "webgpu/rewrite/fill.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "frame/region.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/own_pipeline.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kStencilBits = 8;
constexpr std::pair kKeep{gpu::LoadOp("load"), gpu::StoreOp("store")};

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
    const gpu::TexelCopyTextureInfo::New destination{texture_.id, region.mipLevel, region.origin, region.aspect};
    const gpu::TexelCopyBufferLayout::New layout{.bytesPerRow = TexelLayout::of(texture_, region).rowBytes};
    calls_.push_back({Op::writeTexture, ObjectId::None, {destination, blob, layout, region.size.toValue()}});
  }

  ObjectId makePipeline(ObjectId module, bool stencil, uint32_t bit) {
    const TextureFormat& format = *texture_.format;
    std::vector<gpu::ColorTargetState::New> colours;
    gpu::DepthStencilState::New tests;
    if (format.depthOrStencil()) tests.format = format.name;
    if (!format.depthOrStencil()) colours.push_back({.format = format.name});
    if (format.depth) {
      tests.depthWriteEnabled = !stencil;
      tests.depthCompare = "always";
    }
    if (stencil) {
      tests.stencilFront = tests.stencilBack = {.passOp = "replace"};
      tests.stencilWriteMask = 1U << bit;
    }
    return ids_.make(calls_, gpu::RenderPipeline::New{.layout = "auto",
                                                      .vertex = {.module = module},
                                                      .depthStencil = tests,
                                                      .multisample = {.count = texture_.samples},
                                                      .fragment = {.module = module, .targets = colours}});
  }

  gpu::RenderPass::New passFor(const TextureRegion& region) {
    const gpu::TextureView::New part{.dimension = "2d",
                                     .baseMipLevel = region.mipLevel,
                                     .mipLevelCount = 1,
                                     .baseArrayLayer = region.origin.z,
                                     .arrayLayerCount = 1};
    const ObjectId view = ids_.make(calls_, part, texture_.id);
    const TextureFormat& format = *texture_.format;
    if (!format.depthOrStencil()) return {.colorAttachments = {{.view = view, .loadOp = "load", .storeOp = "store"}}};
    gpu::RenderPassDepthStencilAttachment::New kept{.view = view};
    if (format.depth) std::tie(kept.depthLoadOp, kept.depthStoreOp) = kKeep;
    if (format.stencil) std::tie(kept.stencilLoadOp, kept.stencilStoreOp) = kKeep;
    return {.colorAttachments = std::vector<gpu::RenderPassColorAttachment::New>(), .depthStencilAttachment = kept};
  }

  void draw(const TextureRegion& region, const TexelLayout& layout, const Blob& blob) {
    const ObjectId samples = ids_.make(
        calls_, gpu::Buffer::New{.size = blob.size(), .usage = buffer_usage::kStorage | buffer_usage::kCopyDst});
    calls_.push_back({Op::writeBuffer, ObjectId::None, {samples, 0, blob}});
    const ObjectId module =
        ids_.make(calls_, gpu::ShaderModule::New{.code = fillShader(texture_, region, layout.stencil)});
    const ObjectId encoder = ids_.make(calls_, Op::createCommandEncoder);
    const ObjectId pass = ids_.make(calls_, passFor(region), encoder);
    calls_.push_back(
        {Op::setScissorRect, pass, {region.origin.x, region.origin.y, region.size.width, region.size.height}});
    calls_.push_back({Op::setStencilReference, pass, {0xff}});
    for (uint32_t bit = 0; bit < (layout.stencil ? kStencilBits : 1); ++bit) {
      const ObjectId pipeline = makePipeline(module, layout.stencil, bit);
      const ObjectId group = makeFirstGroup(calls_, ids_, pipeline, {gpu::BufferBinding::New{samples}});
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
    calls.push_back(
        {Op::writeBuffer, ObjectId::None, {resource, gpu::BufferRegion(step->arg(0)).offset(), step->arg(1)}});
  }
  return calls;
}

}  // namespace framescope::webgpu
