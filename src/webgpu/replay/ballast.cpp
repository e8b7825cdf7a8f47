#include "webgpu/replay/ballast.hpp"

#include <algorithm>

#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/own_pipeline.hpp"

namespace framescope::webgpu {
namespace {

/// A run is made at least this long, so that the wait for its end is a small part of it.
constexpr double kLeastRunMs = 10;
/// Enough to raise the clock after a pause of any length.
constexpr double kMostExcessMs = 100;
constexpr uint32_t kGroupsInRow = 64;
constexpr uint32_t kMostRows = 1 << 15;

/// It reads no memory, and so leaves the caches as they were. The store only keeps the loop from being dropped.
constexpr const char* kBallastShader = R"(
@group(0) @binding(0) var<storage, read_write> sink: f32;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  var value = vec4f(id.xyxy);
  for (var round = 0; round < 1024; round++) { value = fract(value * value.yzwx + 0.3); }
  if (value.x + value.y + value.z + value.w > 3.999999) { sink = value.x; }
})";

CallStream ballastStream(uint32_t rows) {
  CallStream stream;
  IdSource ids(stream);
  const ObjectId pipeline = makeComputePipeline(stream.setup, ids, kBallastShader);
  const ObjectId sink = ids.make(stream.setup, gpu::Buffer::New{.size = 4, .usage = buffer_usage::kStorage});
  const ObjectId group = makeFirstGroup(stream.setup, ids, pipeline, {gpu::BufferBinding::New{sink}});
  const ObjectId encoder = ids.make(stream.frame, Op::createCommandEncoder);
  // Cleared here, it needs no restoring, which would be a wait of its own.
  stream.frame.push_back({Op::clearBuffer, encoder, {sink, 0, 4}});
  const ObjectId pass = ids.make(stream.frame, Op::beginComputePass, encoder, {Dict{}});
  stream.frame.push_back({Op::setPipeline, pass, {pipeline}});
  stream.frame.push_back({Op::setBindGroup, pass, {0, group}});
  stream.frame.push_back({Op::dispatchWorkgroups, pass, {kGroupsInRow, rows}});
  stream.frame.push_back({Op::end, pass});
  finishAndSubmit(stream.frame, ids, encoder);
  return stream;
}

}  // namespace

void Ballast::makeUpForIdling() {
  if (session_.adapter().software) return;
  const double passedMs = counted_ ? 1000 * counted_->elapsed() : 2 * kMostExcessMs;
  idleExcessMs_ = std::clamp(idleExcessMs_ + passedMs, -kMostExcessMs, kMostExcessMs);
  while (idleExcessMs_ > kLeastRunMs) {
    if (!replay_) replay_.emplace(session_.prepare(ballastStream(size_)));
    const double ms = replay_->run([](const Bytes&) {});
    const bool tooShort = ms < kLeastRunMs && size_ < kMostRows;
    if (tooShort) {
      size_ *= 2;
      replay_.reset();
    } else {
      idleExcessMs_ -= std::max(ms, 1.0);
    }
  }
  counted_ = session_.deadline(0);
}

}  // namespace framescope::webgpu
