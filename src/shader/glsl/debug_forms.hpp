#pragma once

#include "shader/glsl/profile/shader_editor.hpp"
#include "shader/tracing.hpp"

// The forms of a GLSL shader that the debugger runs. Each draws one record, and a vertex shader draws it as a point.
namespace framescope::glsl {

/// The records that are no steps'. The last of them is the shader's own result.
inline constexpr uint32_t kRecordsBeforeSteps = 3;

/// Its group uniform says which record to draw.
Readout tracingForm(const Module& module, const Instrumentation& tracing);

struct MeshForm {
  /// It has a group for each column.
  Readout readout;
  /// The position, the other outputs, then the inputs.
  std::vector<TracedValue> columns;
  size_t outputs = 0;
  /// Two float attributes. Their sum is the number of the pixel on which the vertex is drawn.
  std::array<std::string, 2> placeAttributes;
};

/// For a square target of that side.
MeshForm meshForm(const Module& module, uint32_t side);

Readout showingForm(const Module& module, uint32_t line, const std::string& expression);

}  // namespace framescope::glsl
