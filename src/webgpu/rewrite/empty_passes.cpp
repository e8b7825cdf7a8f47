#include "webgpu/rewrite/empty_passes.hpp"

#include <utility>

#include "frame/event.hpp"
#include "webgpu/model/ids.hpp"

namespace framescope::webgpu {

CallStream withWorkInEmptyPasses(CallStream stream) {
  IdSource ids(stream);
  ObjectId pipeline = ObjectId::None;
  bool wantsWork = false;
  for (Call& call : std::exchange(stream.frame, {})) {
    if (call.op == Op::beginComputePass) wantsWork = call.arg(0).has("timestampWrites");
    if (eventKindOf(call.op) == EventKind::Dispatch) wantsWork = false;
    if (call.op == Op::end && std::exchange(wantsWork, false)) {
      if (pipeline == ObjectId::None) {
        const ObjectId module =
            ids.make(stream.setup, Op::createShaderModule, {{"code", "@compute @workgroup_size(1) fn main() {}"}});
        pipeline = ids.make(stream.setup, Op::createComputePipeline,
                            {{"layout", "auto"}, {"compute", Dict{{"module", module}}}});
      }
      stream.frame.push_back({Op::setPipeline, call.self, {pipeline}});
      stream.frame.push_back({Op::dispatchWorkgroups, call.self, {1}});
    }
    stream.frame.push_back(std::move(call));
  }
  return stream;
}

}  // namespace framescope::webgpu
