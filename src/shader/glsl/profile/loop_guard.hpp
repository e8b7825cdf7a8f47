#pragma once

#include "shader/glsl/profile/shader_editor.hpp"

// A loop that ends on data may never end once the data or the shader has been changed. Guarded loops share a count of
// their rounds within one invocation, and all are left once it passes a limit.
namespace framescope::glsl {

/// Open loops are those in whose number of rounds data has a say. An edit may have spoiled any.
enum class Loops : uint8_t { Open, All };

/// The highest that a float can count to.
inline constexpr uint32_t kHighestLoopLimit = (1U << 24) - 2;

bool hasLoops(const Module& module, Loops which);
std::string guardLoops(const Module& module, Loops which, uint32_t limit);
/// Its numbers are the rounds, and the line of the loop that passed the limit or else 0.
Readout watchLoops(const Module& module, Loops which, uint32_t limit);

/// Whether data can change which of its statements run, or how often.
bool branchesOnData(const Module& module);

}  // namespace framescope::glsl
