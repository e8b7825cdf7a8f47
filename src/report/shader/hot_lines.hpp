#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "measure/shader/shader_profile.hpp"

// What `profile` says of its shaders.
namespace framescope::report {

/// The costliest line of one shader.
struct HotLine {
  EventId event = 0;
  /// Such as "line 41 of the fragment shader is 34% of its cost (texture 90%), about 1.2 ms".
  std::string summary;
  /// The line itself, printable.
  std::string source;
  /// Its modelled share of the stage's measured time.
  double ms = 0;
};

/// For each stage that has a time of its own and is a notable part of its event; the costliest first.
std::vector<HotLine> hotLinesOf(std::span<const measure::ShaderProfile> profiles);

/// A section for the terminal; empty if there is nothing to say.
std::string hotLinesText(const frame::Model& model, std::span<const measure::ShaderProfile> profiles);

/// Each as `shader --json` gives it.
Json shaderProfilesJson(const frame::Model& model, std::span<const measure::ShaderProfile> profiles);

}  // namespace framescope::report
