#pragma once

#include "webgl/rewrite/writer.hpp"

namespace framescope::webgl {

/// Gives those draws other shaders. A program is changed in place where all its draws are changed alike. So is one that
/// feeds a buffer, since WebGL allows no other program meanwhile; that change reaches all its draws.
Scene withShaders(const Scene& scene, const std::map<EventId, Sources>& changed);

/// Up to and with a draw, and without the earlier draws that can change nothing but the colours beneath it.
Scene leadingTo(const Scene& scene, EventId draw);

}  // namespace framescope::webgl
