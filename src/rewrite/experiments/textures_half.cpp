#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/sampled_textures.hpp"

namespace framescope::rewrite {

Variant texturesHalf(Subject& subject) { return withSmallerTextures(subject, 1); }

}  // namespace framescope::rewrite
