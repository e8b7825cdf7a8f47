// A change that pays off over several draws or passes at once.
#include <algorithm>

#include "advise/engine_cures.hpp"
#include "advise/fix.hpp"
#include "advise/wording.hpp"

namespace framescope::advise {
namespace {

struct FrameChange {
  Fix fix;

  Words words(const Facts& facts) const {
    Words words{placeText(facts.model, fix.result->totalOf) + ": " + fix.text(facts)};
    const std::string cure = engineCure(facts.model.origins().engine, Cure::Pixels);
    if (fix.result->experiment->name == "resolution-half" && !cure.empty()) words.details.push_back(cure);
    return words;
  }
};

}  // namespace

void frameChange(const Facts& facts, Findings& findings) {
  for (const measure::ExperimentResult& result : facts.analysis.results) {
    const std::optional<Fix> fix = Fix::everywhere(facts, result);
    if (!fix || fix->onlyDiagnoses()) continue;
    const auto savesMostOfIt = [&, whole = fix->savedMs.value](const Finding& other) {
      const std::optional<Fix> alone =
          other.kind == "hot-draw" ? Fix::inDraw(facts, result, other.event) : std::nullopt;
      return alone && alone->savedMs.value > 0.8 * whole;
    };
    if (std::ranges::any_of(findings, savesMostOfIt)) continue;
    findings.push_back(
        {"frame-change", {FrameChange{*fix}}, result.totalOf.size() == 1 ? result.totalOf[0] : 0, Basis::Measured});
    fix->lead(findings.back());
  }
}

}  // namespace framescope::advise
