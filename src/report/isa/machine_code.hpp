#pragma once

#include "frame/shader_profile.hpp"
#include "native/isa/machine_code.hpp"
#include "report/findings.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

/// Without `listings`, only the figures.
Json machineCodeJson(const webgpu::Model& model, const native::MachineCode& code, bool listings = true);

/// The instructions, each with its source line and what it waits for.
std::string listingText(const native::MachineCode& code);
/// The figures; with `original`, as changes from its own.
std::string machineCodeText(const webgpu::Model& model, const native::MachineCode& code,
                            const native::MachineCode* original);

/// Spills, scratch memory and low occupancy.
std::vector<Finding> machineCodeFindings(const webgpu::Model& model, const native::MachineCode& code);

/// Compiles the shaders that were profiled. Adds `machineCode` to the viewer's data, and its findings to those that are
/// there and in `findings`, after the ones with a measured saving.
void addMachineCode(Json& data, std::vector<Finding>& findings, native::MachineCodeSession& session,
                    const webgpu::Model& model, std::span<const frame::ShaderProfile> shaders);

/// How many instructions there are of each unit, most first.
std::vector<std::pair<native::Unit, size_t>> instructionMix(const native::Executable& stage);
/// How many instructions are tied to exactly one line.
size_t matchedCount(const native::Executable& stage);

}  // namespace framescope::report
