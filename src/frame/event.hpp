#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frame/names.hpp"

namespace framescope::frame {

enum class EventKind { Pass, Group, Draw, Dispatch, Copy };

/// The kind of event that a call is or begins.
std::optional<EventKind> eventKindOf(Op op);
inline bool isIndexedDraw(Op op) {
  return op == Op::drawIndexed || op == Op::drawIndexedIndirect || op == Op::multiDrawIndexedIndirect;
}
/// As JSON has it: "pass", "group", "draw", "dispatch" or "copy".
std::string_view nameOf(EventKind kind);

struct Event {
  EventId id = 0;
  EventKind kind = EventKind::Draw;
  /// The pass or group just around it, and the pass that it is in; 0 for none.
  EventId parent = 0;
  EventId pass = 0;
  /// Which of the captured frames, from 0.
  uint32_t frame = 0;
  /// Indices into CallStream::frame: the event's call, and the call that ends a pass or group (else the same).
  uint32_t call = 0;
  uint32_t end = 0;
  /// For a draw or dispatch, the indices of the calls that set the state in force, in order.
  std::vector<uint32_t> state;

  bool isWork() const { return kind == EventKind::Draw || kind == EventKind::Dispatch; }
  bool isScope() const { return kind == EventKind::Pass || kind == EventKind::Group; }
};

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

}  // namespace framescope::frame
