#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/sampled_textures.hpp"

namespace framescope::rewrite {

Variant texturesQuarter(Subject& subject) { return withSmallerTextures(subject, 2); }

}  // namespace framescope::rewrite
