#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/filtering.hpp"

namespace framescope::rewrite {

Variant filterAnisotropic(Subject& subject) {
  return withFiltering(subject, {.texels = "linear", .mips = "linear", .anisotropy = 16});
}

}  // namespace framescope::rewrite
