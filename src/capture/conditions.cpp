#include "capture/conditions.hpp"

#include <fmt/ranges.h>

#include "capture/saved_forms.hpp"

namespace framescope::capture {
namespace {

/// One text for each option.
std::vector<std::string> optionsOf(const Conditions& conditions) {
  constexpr size_t kLongestStep = 80;
  std::vector<std::string> steps;
  for (const Step& step : conditions.steps)
    steps.push_back(fmt::format("--{} '{}'", step.kind, step.text.substr(0, kLongestStep)));
  return {fmt::format("--viewport {}x{}", conditions.width, conditions.height),
          fmt::format("--scale {}", conditions.scale),
          fmt::format("--cpu-slowdown {}", conditions.cpuSlowdown),
          conditions.deterministic ? "--deterministic" : "no --deterministic",
          conditions.storageState ? "--storage-state" : "no --storage-state",
          steps.empty() ? "no steps" : fmt::format("{}", fmt::join(steps, " "))};
}

}  // namespace

Conditions readConditions(const Json& json) { return json.get<Conditions>(); }

std::string differenceText(const Conditions& a, const Conditions& b) {
  if (a == b) return "";
  const std::vector<std::string> ofA = optionsOf(a), ofB = optionsOf(b);
  std::vector<std::string> parts;
  for (size_t index = 0; index < ofA.size(); ++index) {
    if (ofA[index] != ofB[index]) parts.push_back(fmt::format("A had {} and B {}", ofA[index], ofB[index]));
  }
  if (parts.empty()) parts.emplace_back("their steps differ");
  return fmt::format("The two were made under different conditions, which may be all that differs: {}.",
                     fmt::join(parts, "; "));
}

}  // namespace framescope::capture
