#include "frame/texture_slice.hpp"

namespace framescope::frame {

TextureSlice::TextureSlice(const Texture& texture, const Texture& source, uint32_t mipLevel, const std::string& aspect,
                           Bytes bytes)
    : format_(source.format),
      channels_(texture.format->channels),
      samples_(texture.samples),
      premultiplied_(texture.premultiplied),
      displayP3_(texture.displayP3),
      size_(source.mipSize(mipLevel)),
      layout_(TexelLayout::of(source, {.aspect = aspect, .size = size_})),
      bytes_(std::move(bytes)) {}

Texel TextureSlice::at(uint32_t x, uint32_t y) const {
  return meanTexel(*format_, layout_, samples_, &bytes_.at(y * layout_.rowBytes + size_t{x} * layout_.blockBytes));
}

}  // namespace framescope::frame
