#pragma once

#include "native/isa/instruction.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::native {

/// Fills in Instruction::lines. Compilers pass on no line numbers, so this goes by what only certain lines can give
/// rise to: a Telltale, or a constant that no other line has. All else stays unmatched.
void tieToLines(std::vector<Instruction>& code, const wgsl::Module& module, const wgsl::EntryPoint& entry);

}  // namespace framescope::native
