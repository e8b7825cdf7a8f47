#include "webgpu/rewrite/empty_passes.hpp"

#include <utility>

#include "webgpu/rewrite/own_pipeline.hpp"

namespace framescope::webgpu {

CallStream withWorkInEmptyPasses(CallStream stream) {
  IdSource ids(stream);
  ObjectId pipeline = ObjectId::None;
  bool wantsWork = false;
  for (Call& call : std::exchange(stream.frame, {})) {
    if (call.op == Op::beginComputePass) wantsWork = gpu::ComputePass(call).hasTimestampWrites();
    if (eventKindOf(call.op) == EventKind::Dispatch) wantsWork = false;
    if (call.op == Op::end && std::exchange(wantsWork, false)) {
      if (pipeline == ObjectId::None)
        pipeline = makeComputePipeline(stream.setup, ids, "@compute @workgroup_size(1) fn main() {}");
      stream.frame.push_back({Op::setPipeline, call.self, {pipeline}});
      stream.frame.push_back({Op::dispatchWorkgroups, call.self, {1}});
    }
    stream.frame.push_back(std::move(call));
  }
  return stream;
}

}  // namespace framescope::webgpu
