#include "webgpu/model/events.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace framescope::webgpu {
namespace {

constexpr size_t kMostGroupDepth = 256;
constexpr size_t kMostStateCalls = 512;

bool setsState(Op op) { return nameOf(op).starts_with("set"); }

bool overrides(const Call& later, const Call& earlier) {
  if (later.op != earlier.op) return false;
  if (later.op == Op::setBindGroup || later.op == Op::setVertexBuffer) return later.arg(0) == earlier.arg(0);
  if (later.op != Op::setImmediates) return true;
  const auto end = [](const Call& call) { return call.arg(0).u64() + call.arg(1).blob().size(); };
  return later.arg(0).u64() <= earlier.arg(0).u64() && end(later) >= end(earlier);
}

}  // namespace

std::optional<EventKind> eventKindOf(Op op) {
  switch (op) {
    case Op::beginRenderPass:
    case Op::beginComputePass:
      return EventKind::Pass;
    case Op::pushDebugGroup:
      return EventKind::Group;
    case Op::draw:
    case Op::drawIndexed:
    case Op::drawIndirect:
    case Op::drawIndexedIndirect:
    case Op::multiDrawIndirect:
    case Op::multiDrawIndexedIndirect:
      return EventKind::Draw;
    case Op::dispatchWorkgroups:
    case Op::dispatchWorkgroupsIndirect:
      return EventKind::Dispatch;
    case Op::copyBufferToBuffer:
    case Op::copyBufferToTexture:
    case Op::copyTextureToBuffer:
    case Op::copyTextureToTexture:
    case Op::clearBuffer:
      return EventKind::Copy;
    default:
      return std::nullopt;
  }
}

void PassState::follow(const Calls& frame, uint32_t index) {
  if (!setsState(frame[index].op)) return;
  std::erase_if(calls_, [&](uint32_t earlier) { return overrides(frame[index], frame[earlier]); });
  if (calls_.size() == kMostStateCalls) throw inputError("the capture is damaged: a pass sets more slots than exist");
  calls_.push_back(index);
}

std::vector<Event> findEvents(const Calls& frame) {
  std::vector<Event> events;
  // Positions in `events`; a scope that is no event has none, but must still be matched with its end.
  std::vector<std::optional<size_t>> open;
  PassState state;
  EventId pass = 0;
  uint32_t frameNumber = 0;
  for (uint32_t index = 0; index < frame.size(); ++index) {
    const Call& call = frame[index];
    state.follow(frame, index);
    if (call.op == Op::endFrame) ++frameNumber;
    if (call.op == Op::end || call.op == Op::popDebugGroup) {
      if (open.empty()) throw inputError("the capture is damaged: it ends a pass or group that it never began");
      if (open.back()) events[*open.back()].end = index;
      open.pop_back();
      if (call.op == Op::end) pass = 0;
    }
    const std::optional<EventKind> kind = eventKindOf(call.op);
    if (!kind) continue;
    Event event{.id = call.event, .kind = *kind, .pass = pass, .frame = frameNumber, .call = index, .end = index};
    const auto parent = std::find_if(open.rbegin(), open.rend(), [](const auto& scope) { return scope.has_value(); });
    if (parent != open.rend()) event.parent = events[**parent].id;
    if (event.isWork()) event.state = state.calls();
    if (kind == EventKind::Pass) {
      state.reset();
      pass = event.id;
    }
    if (event.isScope()) open.push_back(event.id ? std::optional(events.size()) : std::nullopt);
    if (open.size() > kMostGroupDepth)
      throw inputError("the capture's debug groups nest over {} deep, the limit", kMostGroupDepth);
    if (event.id) events.push_back(std::move(event));
  }
  return events;
}

}  // namespace framescope::webgpu
