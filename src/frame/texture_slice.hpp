#pragma once

#include "frame/texels.hpp"

namespace framescope::frame {

/// One layer, face or slice of one mip level, of any format.
class TextureSlice {
 public:
  /// `bytes` are of `source`: the texture itself or, if that is compressed, what the GPU decoded it into.
  TextureSlice(const Texture& texture, const Texture& source, uint32_t mipLevel, const std::string& aspect,
               Bytes bytes);

  uint32_t width() const { return size_.width; }
  uint32_t height() const { return size_.height; }
  uint32_t channels() const { return channels_; }
  /// As in Texture.
  bool premultiplied() const { return premultiplied_; }
  bool displayP3() const { return displayP3_; }
  /// The mean of its samples.
  Texel at(uint32_t x, uint32_t y) const;

 private:
  const TextureFormat* format_;
  uint32_t channels_;
  uint32_t samples_;
  bool premultiplied_;
  bool displayP3_;
  Extent size_;
  TexelLayout layout_;
  Bytes bytes_;
};

}  // namespace framescope::frame
