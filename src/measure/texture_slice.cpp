#include "measure/texture_slice.hpp"

#include "measure/read_back.hpp"
#include "webgpu/rewrite/decompress.hpp"

namespace framescope::measure {

TextureSlice::TextureSlice(Session& session, CallStream stream, const frame::Texture& texture, uint32_t mipLevel,
                           uint32_t layer, const std::string& aspect)
    : channels_(texture.format->channels),
      samples_(texture.samples),
      premultiplied_(texture.premultiplied),
      displayP3_(texture.displayP3) {
  frame::Texture source = texture;
  if (texture.format->compressed()) {
    source = webgpu::addDecompression(stream, texture, mipLevel, layer);
    mipLevel = layer = 0;
  }
  format_ = source.format;
  size_ = source.mipSize(mipLevel);
  layout_ = frame::TexelLayout::of(source, {.aspect = aspect, .size = size_});
  bytes_ = readTexture(session, std::move(stream), source, mipLevel, layer, aspect);
}

frame::Texel TextureSlice::at(uint32_t x, uint32_t y) const {
  return meanTexel(*format_, layout_, samples_, &bytes_.at(y * layout_.rowBytes + size_t{x} * layout_.blockBytes));
}

}  // namespace framescope::measure
