#include "webgpu/model/ids.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"

namespace framescope::webgpu {

IdSource::IdSource(const CallStream& stream) {
  for (const Calls* calls : {&stream.setup, &stream.frame}) {
    for (const Call& call : *calls) last_ = std::max(last_, numberOf(call.result));
  }
}

ObjectId IdSource::next() {
  if (last_ == std::numeric_limits<uint32_t>::max())
    throw inputError("the capture is damaged: its object ids are too large");
  return ObjectId{++last_};
}

ObjectId IdSource::make(Calls& calls, Op op, ObjectId self, Array args) {
  calls.push_back({op, self, std::move(args), next()});
  return calls.back().result;
}

ObjectId IdSource::make(Calls& calls, Op op, Dict descriptor) {
  Array args;
  args.emplace_back(std::move(descriptor));
  return make(calls, op, ObjectId::None, std::move(args));
}

}  // namespace framescope::webgpu
