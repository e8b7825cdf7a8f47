#pragma once

#include "frame/model.hpp"
#include "frame/shader_profile.hpp"
#include "results/results.hpp"

namespace framescope::report {

results::ShaderProfile profileResult(const frame::Model& model, const frame::ShaderProfile& profile);
results::EditEffect editEffect(const frame::Model& model, const frame::Revision& revision,
                               const frame::RevisionResult& result);

}  // namespace framescope::report
