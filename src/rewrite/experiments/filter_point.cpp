#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/filtering.hpp"

namespace framescope::rewrite {

Variant filterPoint(Subject& subject) {
  return withFiltering(subject, {.texels = "nearest", .mips = "nearest", .anisotropy = 1});
}

}  // namespace framescope::rewrite
