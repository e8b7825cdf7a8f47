#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace framescope::shader {

enum class Stage : uint8_t { Vertex, Fragment, Compute };

inline std::string_view stageName(Stage stage) {
  constexpr std::string_view kNames[] = {"vertex", "fragment", "compute"};
  return kNames[static_cast<size_t>(stage)];
}

/// The program that one stage runs, in its API's language.
struct StageCode {
  Stage stage = Stage::Compute;
  std::string source;
  /// Empty for the module's only one of this stage.
  std::string entryPoint;
  std::string label;

  /// Tells whether two profiles' line numbers refer to the same text.
  std::string sourceHash() const { return hashOf(asBytes(source)).hex(); }
};

}  // namespace framescope::shader
