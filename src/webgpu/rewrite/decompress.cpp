#include "webgpu/rewrite/decompress.hpp"

#include <fmt/format.h>

#include "frame/region.hpp"
#include "webgpu/model/resources.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/own_pipeline.hpp"

namespace framescope::webgpu {
namespace {

std::string decompressionShader(const Texture& texture, uint32_t mipLevel, uint32_t layer) {
  const bool volume = texture.dimension == "3d";
  return fmt::format(R"(
@group(0) @binding(0) var source: texture_{}<f32>;
@group(0) @binding(1) var decoded: texture_storage_2d<rgba32float, write>;
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {{
  if (any(id.xy >= textureDimensions(decoded))) {{ return; }}
  let texel = textureLoad(source, {}, {});
  let encoded = select(1.055 * pow(texel.rgb, vec3(1 / 2.4)) - 0.055, 12.92 * texel.rgb, texel.rgb <= vec3(0.0031308));
  textureStore(decoded, id.xy, vec4({}, texel.a));
}})",
                     volume ? "3d" : "2d_array",
                     volume ? fmt::format("vec3(id.xy, {})", layer) : fmt::format("id.xy, {}", layer), mipLevel,
                     texture.format->srgb ? "encoded" : "texel.rgb");
}

}  // namespace

Texture addDecompression(CallStream& stream, const Texture& texture, uint32_t mipLevel, uint32_t layer) {
  IdSource ids(stream);
  Calls& setup = stream.setup;
  for (Call& call : setup) {
    if (call.result == texture.id) gpu::Texture::Edit(call).setUsage(texture.usage | texture_usage::kTextureBinding);
  }
  const auto [width, height, layers] = levelSize(texture.size, mipLevel);
  ids.make(setup, gpu::Texture::New{
                      .size = Extent{width, height}, .format = "rgba32float", .usage = texture_usage::kStorageBinding});
  Texture decoded = textureOf(setup.back());

  const ObjectId pipeline = makeComputePipeline(setup, ids, decompressionShader(texture, mipLevel, layer));
  const auto dimension = texture.dimension == "3d" ? gpu::TextureViewDimension("3d") : "2d-array";
  const ObjectId source = ids.make(setup, gpu::TextureView::New{.dimension = dimension}, texture.id);
  const ObjectId target = ids.make(setup, Op::createView, decoded.id, {});
  const ObjectId group = makeFirstGroup(setup, ids, pipeline, {source, target});

  const ObjectId encoder = ids.make(stream.frame, Op::createCommandEncoder);
  const ObjectId pass = ids.make(stream.frame, Op::beginComputePass, encoder, {});
  stream.frame.insert(stream.frame.end(), {{Op::setPipeline, pass, {pipeline}},
                                           {Op::setBindGroup, pass, {0, group}},
                                           {Op::dispatchWorkgroups, pass, {(width + 7) / 8, (height + 7) / 8}},
                                           {Op::end, pass}});
  finishAndSubmit(stream.frame, ids, encoder);
  return decoded;
}

}  // namespace framescope::webgpu
