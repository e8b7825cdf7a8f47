#pragma once

#include <string>

#include "measure/shader/shader_profile.hpp"

// What the text and the JSON of a shader profile both say.
namespace framescope::report {

/// Which invocations a stage's counts cover, as a sentence.
std::string coverageText(const measure::StageProfile& stage);
/// Whether the counts are exactly those that coverageText defines.
bool countsAreExact(const measure::StageProfile& stage);
std::string calibrationText(const measure::Calibration& calibration);

struct CostPart {
  const char* key;
  const char* words;
  double wgsl::Cost::*member;
};

inline constexpr CostPart kCostParts[] = {
    {"arithmetic", "arithmetic", &wgsl::Cost::arithmetic},
    {"transcendental", "transcendental", &wgsl::Cost::transcendental},
    {"texture", "texture", &wgsl::Cost::texture},
    {"memory", "memory", &wgsl::Cost::memory},
    {"atomicAndBarrier", "atomics and barriers", &wgsl::Cost::synchronisation},
    {"idleLanes", "idle lanes", &wgsl::Cost::idleLanes},
};

/// Such as "texture 70%, arithmetic 25%": the parts that matter, largest first.
std::string costPartsText(const wgsl::Cost& cost);

}  // namespace framescope::report
