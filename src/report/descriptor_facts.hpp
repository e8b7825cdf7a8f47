#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "webgpu/model/model.hpp"

// Descriptors as names and values to show. The names are the API's own, and what was left out has its default.
namespace framescope::report {

/// Such as "0.5", "less" or "0, 0, 0, 1".
std::string valueText(const Value& value);

Json primitiveFacts(const Value& pipeline);
Json multisampleFacts(const Value& pipeline);
/// Of a pipeline that has such state.
Json depthStencilFacts(const Value& pipeline);
/// Of one of a pipeline's colour targets.
Json blendFacts(const Value& target);
Json samplerFacts(const Value& sampler);
/// The arguments of a draw, dispatch or copy, apart from its resources.
Json argumentFacts(const Call& call);

}  // namespace framescope::report
