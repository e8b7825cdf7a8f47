#pragma once

#include <string>

#include "frame/shader_profile.hpp"

// What the text and the JSON of a shader profile both say.
namespace framescope::report {

/// Which invocations a stage's counts cover, as a sentence.
std::string coverageText(const frame::StageProfile& stage);
/// Whether the counts are exactly those that coverageText defines.
bool countsAreExact(const frame::StageProfile& stage);
std::string calibrationText(const frame::Calibration& calibration);

struct CostPart {
  const char* key;
  const char* words;
  double shader::Cost::*member;
};

inline constexpr CostPart kCostParts[] = {
    {"arithmetic", "arithmetic", &shader::Cost::arithmetic},
    {"transcendental", "transcendental", &shader::Cost::transcendental},
    {"texture", "texture", &shader::Cost::texture},
    {"memory", "memory", &shader::Cost::memory},
    {"atomicAndBarrier", "atomics and barriers", &shader::Cost::synchronisation},
    {"idleLanes", "idle lanes", &shader::Cost::idleLanes},
};

/// Such as "texture 70%, arithmetic 25%": the parts that matter, largest first.
std::string costPartsText(const shader::Cost& cost);

}  // namespace framescope::report
