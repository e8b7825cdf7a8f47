#pragma once

#include "shader/glsl/module.hpp"
#include "webgl/replay/session.hpp"
#include "webgl/rewrite/writer.hpp"

namespace framescope::webgl {

/// Draws each vertex as a point on a pixel of its own. `out` has the frame up to the draw.
Mesh readMesh(Session& session, Writer out, const Call& draw, const glsl::Module& module, ByteView indexBuffer);

/// A draw whose last point is that vertex of that instance. Nothing if there is none such.
std::optional<Call> oneVertexOf(const Call& draw, uint32_t vertex, uint32_t instance);

}  // namespace framescope::webgl
