#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "frame/verification.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

Json verificationJson(const webgpu::Model& model, const frame::Verification& verification);
std::string verificationText(const webgpu::Model& model, const frame::Verification& verification);

}  // namespace framescope::report
