#pragma once

#include "webgl/rewrite/writer.hpp"

// Between runs every context rests at WebGL's defaults, so that any number of scenes can take turns in it.
namespace framescope::webgl {

State atRest(State state);

/// The frame as a player takes it: from rest and back to rest, with our steps turned into calls.
Calls playableFrame(const Scene& scene);

/// Brings each context back to rest, and gives the calls that a writer has, as a player takes them.
Calls finishAtRest(Writer& out);

void addCanvasClear(Writer& out);

}  // namespace framescope::webgl
