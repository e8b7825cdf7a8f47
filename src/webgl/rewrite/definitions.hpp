#pragma once

#include "webgl/rewrite/writer.hpp"

// The calls that bring an object to what `start` says of it. They bind what they need, and leave it bound.
namespace framescope::webgl {

/// Its result is `id`.
Call creationOf(const State& start, ObjectId id);

/// A surface's levels; and a buffer's, with its contents.
void addStorage(Writer& out, const State& start, ObjectId id);
/// Of a surface that has its levels.
void addStartingContents(Writer& out, const State& start, ObjectId id, uint32_t aspects);
/// A texture's parameters, a program's uniforms, and all that there is to the other kinds.
void addProperties(Writer& out, const State& start, ObjectId id);

/// What a framebuffer, a vertex array or a transform feedback holds.
std::vector<ObjectId> partsOf(const State& state, ObjectId id);

}  // namespace framescope::webgl
