#include "native/isa/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"

namespace framescope::native {
namespace {

/// Drivers' names for a statistic, and ours. Those with the same name of ours add up.
constexpr std::pair<std::string_view, const char*> kFigureNames[] = {
    // Mesa, AMD
    {"VGPRs", "vgprs"},
    {"SGPRs", "sgprs"},
    {"Spilled VGPRs", "spilledVgprs"},
    {"Spilled SGPRs", "spilledSgprs"},
    {"Spilled VGPRs", "spills"},
    {"Spilled SGPRs", "spills"},
    {"Scratch size", "scratchBytes"},
    {"LDS size", "sharedBytes"},
    {"Code size", "codeBytes"},
    {"Instructions", "instructionCount"},
    {"Latency", "cycles"},
    {"Inverse Throughput", "cyclesPerWave"},
    // Mesa, Intel
    {"Instruction Count", "instructionCount"},
    {"Cycle Count", "cycles"},
    {"Spill Count", "spills"},
    {"Scratch Memory Size", "scratchBytes"},
    {"Workgroup Memory Size", "sharedBytes"},
    {"Max live registers", "registers"},
    // NVIDIA
    {"Register Count", "registers"},
    {"Local Memory Size", "scratchBytes"},
    {"Binary Size", "codeBytes"}};

}  // namespace

void readStatistics(Executable& stage, const Json& executable, const Json& answer) {
  for (const Json& statistic : executable.at("statistics")) {
    auto& [name, value] = stage.statistics.emplace_back(statistic.at("name"), statistic.at("value"));
    // NVIDIA's driver (580) adds 2^36 to this one.
    if (name == "Local Memory Size") value = std::fmod(value, 0x1p32);
    for (const auto& [theirs, ours] : kFigureNames) {
      if (name == theirs) stage.figures[ours] += static_cast<uint64_t>(value);
    }
    const uint32_t slots = answer.at("waveSlots");
    if (name != "Subgroups per SIMD" || slots == 0) continue;
    // Where a chip has waves of 32, Mesa counts one of 64 as two.
    const uint32_t weight = std::max(1U, stage.waveSize / std::max(32U, answer.at("leastWaveSize").get<uint32_t>()));
    stage.occupancy = {std::min(static_cast<uint32_t>(value) / weight, slots), slots};
  }
  std::erase_if(stage.statistics, [](const auto& entry) { return entry.first.ends_with("ash"); });
}

}  // namespace framescope::native
