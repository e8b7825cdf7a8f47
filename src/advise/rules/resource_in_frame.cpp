#include "advise/wording.hpp"

namespace framescope::advise {
namespace {

struct ResourcesInFrame {
  std::span<const ObjectId> made;

  Words words(const Facts& facts) const {
    return {madeInFrameText(facts.model, made, "resource"),
            {"If every frame does this, keep the buffers and textures and use them again."}};
  }
};

}  // namespace

void resourceInFrame(const Facts& facts, Findings& findings) {
  if (!facts.habits.resourcesMade.empty())
    findings.push_back({.kind = "resource-in-frame",
                        .evidence = {ResourcesInFrame{facts.habits.resourcesMade}},
                        .object = facts.habits.resourcesMade[0]});
}

}  // namespace framescope::advise
