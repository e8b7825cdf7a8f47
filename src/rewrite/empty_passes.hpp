#pragma once

#include "frame/names.hpp"

namespace framescope::rewrite {

/// Metal drops a compute pass that dispatches nothing, and its timestamps with it. This gives each such pass that has
/// timestamps one invocation of an empty shader.
CallStream withWorkInEmptyPasses(CallStream stream);

}  // namespace framescope::rewrite
