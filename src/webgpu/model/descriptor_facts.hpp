#pragma once

#include <string>

#include "results/results.hpp"
#include "webgpu/model/model.hpp"

// Descriptors as names and values to show. The names are the API's own, and what was left out has its default.
namespace framescope::webgpu {

using results::FactList;

/// Such as "0.5", "less" or "0, 0, 0, 1".
std::string valueText(const Value& value);

/// Adds nothing for a value that has no text.
void addFact(FactList& facts, std::string_view name, const Value& value);

FactList primitiveFacts(gpu::PrimitiveState state);
FactList multisampleFacts(gpu::MultisampleState state);
FactList depthStencilFacts(gpu::DepthStencilState state);
FactList blendFacts(gpu::ColorTargetState target);
FactList samplerFacts(gpu::Sampler sampler);
/// The arguments of a draw, dispatch or copy, apart from its resources.
FactList argumentFacts(const Call& call);

}  // namespace framescope::webgpu
