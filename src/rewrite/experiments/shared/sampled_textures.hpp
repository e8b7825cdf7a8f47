#pragma once

#include <functional>

#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/texture_data.hpp"

namespace framescope::rewrite {

/// Why a texture cannot be changed, to follow its name. Empty if it can.
using TextureObstacle = std::function<std::string(const frame::Texture&, const frame::TextureUse&)>;

/// Changes the 2D colour textures that draws read and that the frame leaves as they are. `change` may alter their
/// size, mip levels and format.
Variant withTextures(Subject& subject, const TextureObstacle& obstacle,
                     const std::function<void(TextureData&)>& change);

}  // namespace framescope::rewrite
