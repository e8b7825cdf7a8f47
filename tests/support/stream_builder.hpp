#pragma once

#include <string>

#include "frame/resources.hpp"
#include "webgpu/model/flatten.hpp"

namespace framescope::test {

/// Writes small streams by hand, as the probe would record them.
class StreamBuilder {
 public:
  ObjectId make(Op op, Dict descriptor = {}, ObjectId self = ObjectId::None) {
    stream.setup.push_back({op, self, {Value(std::move(descriptor))}, ObjectId{++lastId_}});
    return ObjectId{lastId_};
  }
  ObjectId buffer(uint64_t size, uint32_t usage) { return make(Op::createBuffer, {{"size", size}, {"usage", usage}}); }
  ObjectId texture(const char* format, uint32_t usage = frame::texture_usage::kRenderAttachment) {
    return make(Op::createTexture, {{"size", Array{8, 4}}, {"format", format}, {"usage", usage}});
  }
  /// A bind group of one buffer, for a pipeline with an automatic layout.
  ObjectId group(ObjectId pipeline, ObjectId bound) {
    const ObjectId layout = make(Op::getBindGroupLayout, {}, pipeline);
    stream.setup.back().args = {0};
    return make(Op::createBindGroup,
                {{"layout", layout}, {"entries", Array{Dict{{"binding", 0}, {"resource", bound}}}}});
  }

  /// A call of the frame, on the encoder or pass that was begun last and is still open.
  void call(Op op, Array args = {}) {
    const ObjectId self = open_.empty() ? ObjectId::None : open_.back();
    stream.frame.push_back({op, self, std::move(args), returnsObject(op) ? ObjectId{++lastId_} : ObjectId::None});
    if (op == Op::end || op == Op::finish) {
      open_.pop_back();
    } else if (returnsObject(op)) {
      open_.push_back(ObjectId{lastId_});
    }
  }
  ObjectId finish() {
    call(Op::finish);
    return ObjectId{lastId_};
  }
  void submit() { call(Op::submit, {Value(Array{finish()})}); }

  CallStream flat() const { return webgpu::flatten(stream); }

  CallStream stream;

 private:
  uint32_t lastId_ = 0;
  std::vector<ObjectId> open_;
};

/// The calls' names, each with "#" and its event if it has one.
inline std::string outline(const Calls& calls) {
  std::string text;
  for (const Call& call : calls) {
    text.append(text.empty() ? "" : " ").append(nameOf(call.op));
    if (call.event) text += "#" + std::to_string(call.event);
  }
  return text;
}

inline std::vector<Call> callsOf(const Calls& calls, Op op) {
  std::vector<Call> found;
  for (const Call& call : calls) {
    if (call.op == op) found.push_back(call);
  }
  return found;
}

}  // namespace framescope::test
