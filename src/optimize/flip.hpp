#pragma once

#include <vector>

#include "base/image.hpp"

namespace framescope::optimize {

/// How noticeable each pixel's difference is when one flips between two pictures of the same size, from 0 to 1. This is
/// FLIP (Andersson and others, 2020), for a 4K monitor 0.7 m wide seen from 0.7 m. Alpha is not looked at.
std::vector<float> flipErrors(const Image& reference, const Image& test);

}  // namespace framescope::optimize
