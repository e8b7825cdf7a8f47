#pragma once

#include <string>

#include "frame/shader_profile.hpp"

// What the text and the JSON of a shader profile both say.
namespace framescope::report {

/// Which invocations a stage's counts cover, as a sentence.
std::string coverageText(const frame::StageProfile& stage);
std::string calibrationText(const frame::Calibration& calibration);

}  // namespace framescope::report
