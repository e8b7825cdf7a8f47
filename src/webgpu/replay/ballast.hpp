#pragma once

#include <optional>

#include "webgpu/replay/session.hpp"

namespace framescope::webgpu {

/// Work that keeps a real GPU busy half of the time. Replays of a short frame leave it nearly idle, and its driver then
/// lowers its clock: times come out several times too long, and arithmetic weighs too much against memory.
class Ballast {
 public:
  explicit Ballast(Session& session) : session_(session) {}

  /// Runs until the GPU has lately been as much busy as idle. On a software adapter it does nothing.
  void makeUpForIdling();
  /// The GPU was busy for so long with other work.
  void noteWork(double ms) { idleExcessMs_ -= 2 * ms; }

 private:
  Session& session_;
  std::optional<Replay> replay_;
  uint32_t size_ = 1;
  std::optional<Deadline> counted_;
  /// Idle time less busy time, up to `counted_`.
  double idleExcessMs_ = 0;
};

}  // namespace framescope::webgpu
