#pragma once

#include "webgpu/model/descriptor_edits.hpp"
#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

/// Hands out ids that a stream does not use.
class IdSource {
 public:
  explicit IdSource(const CallStream& stream);
  ObjectId next();

  /// Appends a call that makes an object, and gives the object.
  ObjectId make(Calls& calls, Op op, ObjectId self, Array args);
  /// The same for a call on the device that takes one descriptor.
  ObjectId make(Calls& calls, Op op, Dict descriptor = {});
  /// The same for the call that takes this kind of descriptor.
  template <typename Descriptor>
  ObjectId make(Calls& calls, const Descriptor& descriptor, ObjectId self = ObjectId::None) requires requires {
    Descriptor::kOp;
  }
  { return make(calls, Descriptor::kOp, self, {descriptor}); }

 private:
  uint32_t last_ = 0;
};

}  // namespace framescope::webgpu
