#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/filtering.hpp"

namespace framescope::rewrite {

Variant filterTrilinear(Subject& subject) {
  return withFiltering(subject, {.texels = "linear", .mips = "linear", .anisotropy = 1});
}

}  // namespace framescope::rewrite
