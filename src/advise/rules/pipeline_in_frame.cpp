#include "advise/wording.hpp"

namespace framescope::advise {
namespace {

struct PipelinesInFrame {
  std::span<const ObjectId> made;

  Words words(const Facts& facts) const {
    return {madeInFrameText(facts.model, made, "pipeline"),
            {fmt::format("The GPU waits while a pipeline compiles. Make it ahead of time, with {}.",
                         facts.habits.makingAhead)}};
  }
};

}  // namespace

void pipelineInFrame(const Facts& facts, Findings& findings) {
  if (!facts.habits.pipelinesMade.empty())
    findings.push_back({.kind = "pipeline-in-frame",
                        .evidence = {PipelinesInFrame{facts.habits.pipelinesMade}},
                        .object = facts.habits.pipelinesMade[0]});
}

}  // namespace framescope::advise
