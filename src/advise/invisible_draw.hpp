#pragma once

#include "frame/event_debugger.hpp"

namespace framescope::advise {

/// Each is one, two or three of the mesh's listed vertices.
std::vector<std::vector<uint32_t>> primitivesOf(const frame::Mesh& mesh);

struct Invisibility {
  /// Such as "back-facing".
  std::string word;
  std::string text;
  std::vector<std::string> evidence;
};

/// Why a draw changes no pixel, or nothing if it may change one. `vertexShader` may be null.
std::optional<Invisibility> whyInvisible(const frame::Mesh& mesh, const frame::RasterFacts& facts,
                                         std::optional<frame::Gate> closed,
                                         const shader::outline::Program* vertexShader);

/// Such as "depth-test".
std::string_view wordFor(frame::Gate gate);

}  // namespace framescope::advise
