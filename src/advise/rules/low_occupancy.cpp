// A shader so large that a SIMD has little else to run while it waits for memory.
#include "advise/compiled_stage.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

/// No more than one in this many of the waves that a SIMD has room for.
constexpr uint32_t kLowOccupancyDivisor = 4;

struct LowOccupancy {
  CompiledStage stage;
  native::Occupancy occupancy;

  Words words(const Facts& facts) const {
    const results::Figures& figures = stage.program.figures;
    const uint64_t shared = stage.program.source.stage == shader::Stage::Compute ? figures.sharedBytes.value_or(0) : 0;
    return {fmt::format("{} leaves room for only {} of {} waves on {}, with {} vector registers{}.",
                        stage.subject(facts.model), occupancy.waves, occupancy.slots, stage.chip(),
                        figures.vgprs.value_or(0),
                        shared > 0 ? fmt::format(" and {} of workgroup memory", sizeText(shared)) : ""),
            {"That matters if it waits for textures or buffers, since few other waves can run meanwhile.",
             shared > 0 ? "Use fewer registers, or less workgroup memory for each invocation."
                        : CompiledStage::kFewerLiveValues}};
  }
};

}  // namespace

void lowOccupancy(const Facts& facts, Findings& findings) {
  for (const CompiledStage& stage : CompiledStage::allIn(facts)) {
    if (const auto& occupancy = stage.program.occupancy;
        occupancy && occupancy->waves * kLowOccupancyDivisor <= occupancy->slots)
      findings.push_back(stage.finding("low-occupancy", LowOccupancy{stage, *occupancy}));
  }
}

}  // namespace framescope::advise
