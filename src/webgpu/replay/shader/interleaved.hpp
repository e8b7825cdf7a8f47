#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "base/terminal.hpp"
#include "frame/replay/shader_times.hpp"
#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::webgpu {

/// One way of running an event.
struct TimedProgram {
  Rerun::Program program;
  bool scissored = false;
};

/// Times the variants back to back, forwards or backwards at random, so that a round's times saw the same machine. If
/// that runs past the session's limit, the variants at fault are left out.
InterleavedTimes timeInterleaved(Session& session, const Rerun& rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress);

}  // namespace framescope::webgpu
