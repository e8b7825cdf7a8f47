#pragma once

#include "webgl/model/state.hpp"

namespace framescope::webgl {

/// A capture's stream, made plain. What WebGL binds as null becomes an object like any other. Runs of draws and clears
/// stand between gl.beginPass and gl.endPass, events are numbered, and a canvas that the browser would have emptied
/// between frames has a gl.clearCanvas there. Throws Error(BadInput) if it is damaged.
Scene flatten(const CallStream& stream);

std::vector<Event> eventsOf(const Calls& frame);

}  // namespace framescope::webgl
