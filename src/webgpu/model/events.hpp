#pragma once

#include "frame/event.hpp"
#include "webgpu/model/names.hpp"

namespace framescope::webgpu {

/// The kind of event that a call is or begins.
std::optional<EventKind> eventKindOf(Op op);
inline bool isIndexedDraw(Op op) {
  return op == Op::drawIndexed || op == Op::drawIndexedIndirect || op == Op::multiDrawIndexedIndirect;
}
/// The events of a flat stream's frame, in the order of execution. Calls with no Call::event make none.
std::vector<Event> findEvents(const Calls& frame);

/// The calls that set a pass's state, as they stand at one point of it.
class PassState {
 public:
  /// Takes note of the call at `index` if it sets state.
  void follow(const Calls& frame, uint32_t index);
  void reset() { calls_.clear(); }
  /// In order: making them again in a new pass brings back the state.
  const std::vector<uint32_t>& calls() const { return calls_; }

 private:
  std::vector<uint32_t> calls_;
};

}  // namespace framescope::webgpu
