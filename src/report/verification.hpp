#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "measure/verify.hpp"

namespace framescope::report {

Json verificationJson(const webgpu::Model& model, const measure::Verification& verification);
std::string verificationText(const webgpu::Model& model, const measure::Verification& verification);

}  // namespace framescope::report
