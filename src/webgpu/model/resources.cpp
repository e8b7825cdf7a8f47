#include "webgpu/model/resources.hpp"

#include <algorithm>

namespace framescope::webgpu {

Buffer bufferOf(const Call& creation) {
  const gpu::Buffer buffer(creation);
  return {creation.result, std::string(buffer.label()), buffer.size(), buffer.usage()};
}

Texture textureOf(const Call& creation) {
  const gpu::Texture texture(creation);
  return {.id = creation.result,
          .label = std::string(texture.label()),
          .size = texture.size(),
          .format = &formatNamed(texture.format().text()),
          .dimension = std::string(texture.dimension().text()),
          .mipLevels = std::min(texture.mipLevelCount(), kMostMipLevels),
          .samples = texture.sampleCount(),
          .usage = texture.usage(),
          .canvas = texture.hasCanvas(),
          .premultiplied = texture.canvas().alphaMode() == "premultiplied",
          .displayP3 = texture.canvas().colorSpace() == "display-p3",
          .extendedRange = texture.canvas().toneMapping().mode() == "extended"};
}

View viewOf(const Call& creation, const Texture& texture) {
  const gpu::TextureView view(creation);
  const bool layered = texture.dimension == "2d" && texture.size.layers > 1;
  const std::string_view dimension = view.dimension(layered ? std::string_view("2d-array") : texture.dimension).text();
  const uint32_t layers = dimension.ends_with("array") ? texture.size.layers - view.baseArrayLayer()
                          : dimension == "cube"        ? 6
                                                       : 1;
  return {.id = creation.result,
          .texture = texture.id,
          .format = view.hasFormat() ? &formatNamed(view.format().text()) : texture.format,
          .dimension = std::string(dimension),
          .aspect = std::string(view.aspect().text()),
          .baseMipLevel = view.baseMipLevel(),
          .mipLevels = view.mipLevelCount(texture.mipLevels - view.baseMipLevel()),
          .baseLayer = view.baseArrayLayer(),
          .layers = view.arrayLayerCount(layers)};
}

}  // namespace framescope::webgpu
