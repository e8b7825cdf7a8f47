#include "frame/buffer_shape.hpp"

#include "frame/texels.hpp"

namespace framescope::frame {
namespace {

/// The first of the numbers below `count` that has the property, which all later ones have too; or else `count`.
uint64_t firstWhere(uint64_t count, const std::function<bool(uint64_t)>& holds) {
  uint64_t low = 0;
  while (low < count) {
    const uint64_t middle = low + (count - low) / 2;
    if (holds(middle)) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

std::vector<double> Field::decode(const uint8_t* bytes) const {
  const TextureFormat format{.blockBytes = componentBytes, .channels = 1, .type = type};
  std::vector<double> values(components);
  for (uint32_t index = 0; index < components; ++index)
    values[index] = decodeTexel(format, {}, bytes + index * componentBytes)[0];
  return values;
}

uint64_t BufferShape::firstFrom(uint64_t offset) const {
  return firstWhere(fieldCount, [&](uint64_t index) { return field(index).offset >= offset; });
}

void BufferShape::dropFieldsPast(uint64_t end) {
  fieldCount = firstWhere(fieldCount, [&](uint64_t index) { return field(index).end() > end; });
}

}  // namespace framescope::frame
