#pragma once

#include "webgpu/model/descriptors.hpp"

// Resources, read out of the calls that make them with the defaults filled in.
namespace framescope::webgpu {

Buffer bufferOf(const Call& creation);
Texture textureOf(const Call& creation);
View viewOf(const Call& creation, const Texture& texture);

}  // namespace framescope::webgpu
