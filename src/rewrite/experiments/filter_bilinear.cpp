#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/filtering.hpp"

namespace framescope::rewrite {

Variant filterBilinear(Subject& subject) {
  return withFiltering(subject, {.texels = "linear", .mips = "nearest", .anisotropy = 1});
}

}  // namespace framescope::rewrite
