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

/// Times the variants back to back within each replay, forwards and then backwards, so that a round's times saw the
/// same machine and drift cancels. If that runs past the session's limit, the variants at fault are left out.
InterleavedTimes timeInterleaved(Session& session, Rerun rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress);

}  // namespace framescope::webgpu
