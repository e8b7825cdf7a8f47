#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "frame/model.hpp"

// What a buffer's bytes mean.
namespace framescope::frame {

/// One scalar, vector or matrix column.
struct Field {
  /// Such as "particles[3].velocity".
  std::string name;
  uint64_t offset = 0;
  ChannelType type = ChannelType::Uint;
  uint32_t componentBytes = 4;
  uint32_t components = 1;

  uint64_t end() const { return offset + componentBytes * components; }
  /// `bytes` start at the field.
  std::vector<double> decode(const uint8_t* bytes) const;
};

struct BufferShape {
  /// Such as "array<Particle>, as bound at event 3".
  std::string description;
  /// Which of an event's uses of the buffer it comes from: "binding 0.2", "vertices 1" or "indices".
  std::string use;
  /// Those that fit whole, in the order of their offsets.
  uint64_t fieldCount = 0;
  std::function<Field(uint64_t index)> field;
  /// Where the buffer is an array of small records, the names of each record's fields.
  std::vector<std::string> columns;

  /// The first field that starts at or after the offset, or else `fieldCount`.
  uint64_t firstFrom(uint64_t offset) const;
  void dropFieldsPast(uint64_t end);
};

}  // namespace framescope::frame
