#pragma once

#include "webgpu/model/names.hpp"

namespace framescope::webgpu {

/// Has the GPU decode one layer of a compressed texture's mip after the frame. Gives the rgba32float texture that then
/// holds it. An sRGB texture's values stay encoded, as those of an uncompressed one do when they are read.
Texture addDecompression(CallStream& stream, const Texture& texture, uint32_t mipLevel, uint32_t layer);

}  // namespace framescope::webgpu
