#pragma once

#include <cstdint>

// 16-bit floats.
namespace framescope {

/// Rounds to the nearest, and a tie to the even one.
uint16_t halfBits(double value);
double halfValue(uint16_t bits);

}  // namespace framescope
