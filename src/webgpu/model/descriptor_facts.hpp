#pragma once

#include <string>

#include "results/results.hpp"
#include "webgpu/model/model.hpp"

// Descriptors as names and values to show. The names are the API's own, and what was left out has its default.
namespace framescope::webgpu {

using results::FactList;

/// Such as "0.5", "less" or "0, 0, 0, 1".
std::string valueText(const Value& value);

FactList primitiveFacts(const Value& pipeline);
FactList multisampleFacts(const Value& pipeline);
/// Of a pipeline that has such state.
FactList depthStencilFacts(const Value& pipeline);
/// Of one of a pipeline's colour targets.
FactList blendFacts(const Value& target);
FactList samplerFacts(const Value& sampler);
/// The arguments of a draw, dispatch or copy, apart from its resources.
FactList argumentFacts(const Call& call);

}  // namespace framescope::webgpu
