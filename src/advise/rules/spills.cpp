// A shader that keeps values in memory, for want of registers or because it indexes an array.
#include "advise/compiled_stage.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct Spills {
  CompiledStage stage;
  uint64_t count;

  Words words(const Facts& facts) const {
    return {fmt::format("{} runs out of registers on {}: {} to memory.", stage.subject(facts.model), stage.chip(),
                        counted(count, "spill")),
            {CompiledStage::kFewerLiveValues}};
  }
};

struct Scratch {
  CompiledStage stage;
  uint64_t bytes;

  Words words(const Facts& facts) const {
    return {fmt::format("{} keeps {} a {} in scratch memory on {}.", stage.subject(facts.model), sizeText(bytes),
                        stage.program.figures.vgprs ? "wave" : "thread", stage.chip()),
            {"That usually comes from a large local array with an index that is not constant."}};
  }
};

}  // namespace

void spills(const Facts& facts, Findings& findings) {
  for (const CompiledStage& stage : CompiledStage::allIn(facts)) {
    const results::Figures& figures = stage.program.figures;
    // Scalar registers spill into spare vector ones, which costs little.
    if (const uint64_t count = figures.spills.value_or(0) - figures.spilledSgprs.value_or(0); count > 0) {
      findings.push_back(stage.finding("spills", Spills{stage, count}));
    } else if (const uint64_t bytes = figures.scratchBytes.value_or(0); bytes > 0) {
      findings.push_back(stage.finding("scratch", Scratch{stage, bytes}));
    }
  }
}

}  // namespace framescope::advise
