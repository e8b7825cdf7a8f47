#pragma once

#include "frame/backend.hpp"
#include "results/results.hpp"

namespace framescope::query {

inline constexpr uint32_t kStepsInPage = 1000;

/// Throws Error(BadInput) if that invocation does not run.
results::ShaderTrace traceOf(frame::Backend& backend, const frame::Model& model, const frame::Event& event,
                             const frame::Invocation& invocation, uint32_t firstStep);

struct ExpressionPicture {
  ExpressionPicture(frame::Backend& backend, const frame::Model& model, const frame::Event& draw, uint32_t line,
                    const std::string& expression);

  results::ShownExpression summary;
  Image picture;
};

}  // namespace framescope::query
