#pragma once

#include "frame/model.hpp"
#include "frame/resource_uses.hpp"
#include "results/results.hpp"

namespace framescope::report {

std::string meshText(const results::DrawnMesh& mesh);
std::string traceText(const results::ShaderTrace& trace);
results::FrameGraph frameGraph(const frame::Model& model, const frame::ResourceUses& uses);

}  // namespace framescope::report
