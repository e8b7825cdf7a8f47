#pragma once

#include "frame/texels.hpp"
#include "measure/session.hpp"

namespace framescope::measure {

/// One layer, face or slice of one mip level, of any format.
class TextureSlice {
 public:
  /// What `stream` leaves there. A compressed texture is decoded by the GPU.
  TextureSlice(Session& session, CallStream stream, const frame::Texture& texture, uint32_t mipLevel, uint32_t layer,
               const std::string& aspect);

  uint32_t width() const { return size_.width; }
  uint32_t height() const { return size_.height; }
  uint32_t channels() const { return channels_; }
  /// As in frame::Texture.
  bool premultiplied() const { return premultiplied_; }
  bool displayP3() const { return displayP3_; }
  /// The mean of its samples.
  frame::Texel at(uint32_t x, uint32_t y) const;

 private:
  const frame::TextureFormat* format_;
  uint32_t channels_;
  uint32_t samples_;
  bool premultiplied_;
  bool displayP3_;
  frame::Extent size_;
  frame::TexelLayout layout_;
  Bytes bytes_;
};

}  // namespace framescope::measure
