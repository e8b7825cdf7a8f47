#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frame/names.hpp"

namespace framescope::frame {

enum class EventKind { Pass, Group, Draw, Dispatch, Copy };

/// As JSON has it: "pass", "group", "draw", "dispatch" or "copy".
inline std::string_view nameOf(EventKind kind) {
  constexpr std::string_view kNames[] = {"pass", "group", "draw", "dispatch", "copy"};
  return kNames[static_cast<size_t>(kind)];
}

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

}  // namespace framescope::frame
