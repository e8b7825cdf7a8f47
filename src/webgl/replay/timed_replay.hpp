#pragma once

#include "frame/replay/shader_times.hpp"
#include "webgl/replay/session.hpp"

namespace framescope::webgl {

/// With `only`, no other draw is timed.
std::unique_ptr<PreparedFrame> prepareAs(const TimingForm& form, Session& session, Scene scene, EventId only = 0);

/// Times one draw in each scene, in turns, forwards and then backwards so that drift cancels. A scene that runs past
/// the session's limit is left out, unless it is the first.
InterleavedTimes timeInTurns(Session& session, std::vector<Scene> scenes, EventId draw, double budgetSeconds,
                             Progress& progress);

}  // namespace framescope::webgl
