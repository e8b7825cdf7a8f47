// The probe adds flags so that it can read resources back, and so hides the error that their lack causes.
#include "advise/finding.hpp"

namespace framescope::advise {
namespace {

struct MissingUsage : frame::Habits::MissingUsage {
  Words words(const Facts& facts) const {
    return {
        fmt::format("Error: {} is {} but lacks {} usage", facts.model.nameOfResource(resource),
                    copied ? "copied from" : "bound to a shader", flag),
        {"It worked only because capturing adds that flag. Without framescope the page's command buffer is invalid, "
         "and none of it runs."}};
  }
};

}  // namespace

void missingUsage(const Facts& facts, Findings& findings) {
  for (const frame::Habits::MissingUsage& missing : facts.habits.missingUsages)
    findings.push_back(
        {.kind = "missing-usage", .evidence = {MissingUsage{missing}}, .event = missing.event, .isError = true});
}

}  // namespace framescope::advise
