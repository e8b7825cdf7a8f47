#pragma once

#include "report/shader/profile_text.hpp"

namespace framescope::report {

/// One view of a stage's costs, for a terminal. A stage that has no time is shown in percent.
std::string stageText(const frame::Model& model, const frame::StageProfile& stage, ShaderView view,
                      ShaderMetric metric);

}  // namespace framescope::report
