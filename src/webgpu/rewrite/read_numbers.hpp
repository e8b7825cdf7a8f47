#pragma once

#include <cstdint>
#include <cstring>

#include "base/bytes.hpp"

namespace framescope::webgpu {

/// An unsigned number of `size` bytes in what a replay read. Zero past the end, as a GPU reads it.
inline uint64_t numberAt(ByteView read, uint64_t offset, size_t size = 4) {
  uint64_t number = 0;
  if (offset + size <= read.size()) std::memcpy(&number, &read[offset], size);
  return number;
}

}  // namespace framescope::webgpu
