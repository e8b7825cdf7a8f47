#include "webgpu/rewrite/cut.hpp"

#include <algorithm>

#include "webgpu/model/ids.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

/// Keeps the calls before `end`.
CallStream cutAt(const CallStream& whole, uint32_t end) {
  CallStream stream{whole.setup, Calls(whole.frame.begin(), whole.frame.begin() + end)};
  // For each scope that is open, the call that closes it and where it began.
  std::vector<std::pair<Call, size_t>> open;
  Array unsubmitted;
  IdSource ids(whole);
  for (size_t index = 0; index < end; ++index) {
    const Call& call = stream.frame[index];
    const auto closeLast = [&](Op op) {
      const auto last =
          std::find_if(open.rbegin(), open.rend(), [&](const auto& scope) { return scope.first.op == op; });
      if (last != open.rend()) open.erase(std::next(last).base());
    };
    switch (call.op) {
      case Op::createCommandEncoder:
        open.emplace_back(Call{Op::finish, call.result, {}, ids.next()}, index);
        break;
      case Op::beginRenderPass:
      case Op::beginComputePass:
        open.emplace_back(Call{Op::end, call.result}, index);
        break;
      case Op::pushDebugGroup:
        open.emplace_back(Call{Op::popDebugGroup, call.self}, index);
        break;
      case Op::beginOcclusionQuery:
        open.emplace_back(Call{Op::endOcclusionQuery, call.self}, index);
        break;
      case Op::submit:
        unsubmitted.clear();
        break;
      case Op::finish:
        unsubmitted.emplace_back(call.result);
        [[fallthrough]];
      default:
        closeLast(call.op);
    }
  }
  for (auto scope = open.rbegin(); scope != open.rend(); ++scope) {
    if (Call& begin = stream.frame[scope->second]; begin.op == Op::beginRenderPass)
      storeAttachments(gpu::RenderPass::Edit(begin));
    if (scope->first.op == Op::finish) unsubmitted.emplace_back(scope->first.result);
    stream.frame.push_back(scope->first);
  }
  if (!unsubmitted.empty()) stream.frame.push_back({Op::submit, ObjectId::None, {Value(unsubmitted)}});
  return stream;
}

}  // namespace

CallStream cutAfter(const Model& model, EventId event) {
  const Event& last = model.event(event);
  // A pass is cut before its own end, so that it too stores what it would have discarded.
  return cutAt(model.stream(), last.kind == EventKind::Pass ? last.end : last.end + 1);
}

CallStream cutBefore(const Model& model, EventId event) { return cutAt(model.stream(), model.event(event).call); }

}  // namespace framescope::webgpu
