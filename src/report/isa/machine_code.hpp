#pragma once

#include "native/isa/machine_code.hpp"
#include "results/results.hpp"

namespace framescope::report {

/// Without `listings`, only the figures.
results::MachineCode machineCodeResult(const frame::Model& model, const native::MachineCode& code,
                                       bool listings = true);

/// The instructions, each with its source line and what it waits for.
std::string listingText(const native::MachineCode& code);
/// The figures, as changes from those of the original where it has one, and the findings.
std::string machineCodeText(const results::MachineCode& code);

}  // namespace framescope::report
