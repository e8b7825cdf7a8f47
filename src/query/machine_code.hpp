#pragma once

#include <filesystem>

#include "frame/shader_profile.hpp"
#include "native/isa/machine_code.hpp"
#include "results/results.hpp"

namespace framescope::query {

/// How often each line of an event's shaders ran.
struct LineCounts {
  struct OfStage {
    std::string stage;
    std::string sourceHash;
    std::map<uint32_t, uint64_t> executions;
  };

  EventId event = 0;
  std::vector<OfStage> stages;
};

LineCounts lineCountsOf(const frame::ShaderProfile& profile);
/// From a file that holds what `shader --json` printed.
LineCounts readLineCounts(const std::filesystem::path& path);
/// Throws Error(BadInput) unless they are of the same event, and each of their stages has the same hash.
void addLineCounts(native::MachineCode& code, const LineCounts& counts);

/// Those of a few well-known chips that a driver here can compile for. Throws Error(BadInput) if there is none.
results::Chips usableChips();

}  // namespace framescope::query
