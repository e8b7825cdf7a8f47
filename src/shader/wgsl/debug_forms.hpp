#pragma once

#include "shader/tracing.hpp"
#include "shader/wgsl/profile/vertex_fetch.hpp"

// The forms of a WGSL entry point that the debugger runs.
namespace framescope::wgsl {

/// So many fragments of one pixel are traced. Each has a slot: the summary, then its depth and result, then its steps.
inline constexpr uint32_t kTraceSlots = 8, kRecordsInSlot = 1 << 14, kRecordsBeforeSteps = 4;

struct DebugSubject {
  const Module& module;
  const EntryPoint& entry;
  /// Of a storage buffer: a record that counts the slots which were taken, and then the form's records.
  uint32_t binding = 0;
  uint32_t vertexBinding = 0;
  VertexFetch vertices;
};

struct DebugForm {
  std::string source;
  std::string entryPoint;
};

/// `at` is a pixel, a global invocation id, or a vertex's number among all of the draw's.
DebugForm tracingForm(const DebugSubject& subject, const Instrumentation& tracing, const std::array<uint32_t, 3>& at);

/// What the mesh form writes for each vertex, after its index and a 1: the position, the other outputs, the inputs.
std::vector<const IoVariable*> meshColumns(const EntryPoint& entry);
DebugForm meshForm(const DebugSubject& subject, uint32_t mostVertices);

/// Its one colour is the expression. Throws Error(BadInput) if that is no scalar or vector there.
DebugForm showingForm(const DebugSubject& subject, uint32_t line, const std::string& expression);

std::string withoutDiscards(const Module& module, const EntryPoint& entry);

}  // namespace framescope::wgsl
