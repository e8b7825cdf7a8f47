#pragma once

#include <functional>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/texture_data.hpp"

namespace framescope::webgpu {

/// Why a texture cannot be changed, to follow its name. Empty if it can.
using TextureObstacle = std::function<std::string(const Texture&, const TextureUse&)>;

/// Changes the 2D colour textures that draws read and that the frame leaves as they are. `change` may alter their
/// size, mip levels and format.
Variant withTextures(Subject& subject, const TextureObstacle& obstacle,
                     const std::function<void(TextureData&)>& change);

}  // namespace framescope::webgpu
