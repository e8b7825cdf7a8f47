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
  /// Returns false to stop.
  using Visit = std::function<bool(const Field&)>;

  /// Such as "array<Particle>, as bound at event 3".
  std::string description;
  /// Visits the fields that start at or after `from`, in order.
  std::function<void(uint64_t from, const Visit&)> forEachField;
};

/// An array of a WGSL type, such as "vec4f". Throws Error(BadInput) if a buffer cannot hold that type.
BufferShape shapeOfType(const Buffer& buffer, const std::string& type);

/// By the WGSL variable, vertex layout or index format with which the buffer is used: by the event if it uses it, else
/// by the first that does. A buffer that nothing explains is an array of u32.
BufferShape shapeAsBound(const Model& model, const Buffer& buffer, EventId event);

}  // namespace framescope::frame
