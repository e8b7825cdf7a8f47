#pragma once

#include "report/shader/profile_text.hpp"

namespace framescope::report {

/// One view of a stage's costs, for a terminal. A stage that has no time is shown in percent.
std::string stageText(const frame::StageProfile& stage, ShaderView view, ShaderMetric metric);

/// One line of a shader, printable and without its indentation.
std::string sourceExcerpt(const shader::LineIndex& lines, uint32_t line);

}  // namespace framescope::report
