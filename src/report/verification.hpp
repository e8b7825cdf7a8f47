#pragma once

#include "frame/model.hpp"
#include "frame/verification.hpp"
#include "results/results.hpp"

namespace framescope::report {

results::Verification verificationResult(const frame::Model& model, const frame::Verification& verification);
std::string replayedText(const frame::Model& model, const results::Replayed& replayed);

}  // namespace framescope::report
