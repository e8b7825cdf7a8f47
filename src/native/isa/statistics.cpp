#include "native/isa/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"

namespace framescope::native {
namespace {

using results::Figures;

/// Drivers' names for a statistic, and ours. Those with the same name of ours add up.
constexpr std::pair<std::string_view, std::optional<uint64_t> Figures::*> kFigureNames[] = {
    // Mesa, AMD
    {"VGPRs", &Figures::vgprs},
    {"SGPRs", &Figures::sgprs},
    {"Spilled VGPRs", &Figures::spilledVgprs},
    {"Spilled SGPRs", &Figures::spilledSgprs},
    {"Spilled VGPRs", &Figures::spills},
    {"Spilled SGPRs", &Figures::spills},
    {"Scratch size", &Figures::scratchBytes},
    {"LDS size", &Figures::sharedBytes},
    {"Code size", &Figures::codeBytes},
    {"Instructions", &Figures::instructionCount},
    {"Latency", &Figures::cycles},
    {"Inverse Throughput", &Figures::cyclesPerWave},
    // Mesa, Intel
    {"Instruction Count", &Figures::instructionCount},
    {"Cycle Count", &Figures::cycles},
    {"Spill Count", &Figures::spills},
    {"Scratch Memory Size", &Figures::scratchBytes},
    {"Workgroup Memory Size", &Figures::sharedBytes},
    {"Max live registers", &Figures::registers},
    // NVIDIA
    {"Register Count", &Figures::registers},
    {"Local Memory Size", &Figures::scratchBytes},
    {"Binary Size", &Figures::codeBytes}};

}  // namespace

void readStatistics(Executable& stage, const Json& executable, const Json& answer) {
  for (const Json& statistic : executable.at("statistics")) {
    auto& [name, value] = stage.statistics.emplace_back(statistic.at("name"), statistic.at("value"));
    // NVIDIA's driver (580) adds 2^36 to this one.
    if (name == "Local Memory Size") value = std::fmod(value, 0x1p32);
    for (const auto& [theirs, ours] : kFigureNames) {
      if (name == theirs) stage.figures.*ours = (stage.figures.*ours).value_or(0) + static_cast<uint64_t>(value);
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
