#include <algorithm>
#include <set>

#include "frame/replay/compare_results.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/replay/backend.hpp"

namespace framescope::webgpu {
namespace {

std::set<ObjectId> buffersWithTimestamps(const Model& model) {
  std::set<ObjectId> buffers;
  for (const Call& call : model.stream().frame) {
    if (call.op == Op::resolveQuerySet && model.descriptor<gpu::QuerySet>(call.arg(0).object()).type() == "timestamp") {
      buffers.insert(call.arg(3).object());
    }
    if (call.op == Op::copyBufferToBuffer && buffers.contains(call.arg(0).object()))
      buffers.insert(call.arg(2).object());
  }
  return buffers;
}

std::map<ObjectId, uint32_t> lastWrites(const Model& model) {
  std::map<ObjectId, uint32_t> last;
  for (const Event& event : model.events()) {
    for (const Access& access : accessesOf(model, event)) {
      if (access.writes) last[access.resource] = event.end;
    }
  }
  return last;
}

CallStream withReads(CallStream stream, const std::vector<const Call*>& results) {
  for (const Call* result : results) stream.frame.push_back({Op::read, result->self, {result->arg(0)}});
  return stream;
}

}  // namespace

Verification Backend::verify(const frame::Model& any, const Calls& recorded) {
  const Model& model = Model::of(any);
  const std::set<ObjectId> timestamps = buffersWithTimestamps(model);
  std::vector<const Call*> results;
  for (const Call& result : recorded) {
    if (!timestamps.contains(result.self)) results.push_back(&result);
  }
  Replay replay = session_.prepare(withReads(model.stream(), results));
  const auto textureOf = [&](const Call& result) { return model.findTexture(result.self); };
  Verification verification = compareResults(
      results, [&](const Player::ReadHandler& onRead) { replay.run(onRead); }, textureOf, lastWrites(model));
  verification.skipped = {timestamps.begin(), timestamps.end()};
  return verification;
}

}  // namespace framescope::webgpu
