#pragma once

#include "frame/backend.hpp"
#include "results/results.hpp"

namespace framescope::query {

/// Throws Error(BadInput) if the event is no draw.
void checkIsDraw(const frame::Event& event);

/// A draw's vertices, and why it shows nothing.
struct InspectedDraw {
  InspectedDraw(frame::Backend& backend, const frame::Model& model, const frame::Event& draw);

  /// With the attributes of some vertices.
  results::DrawnMesh page(uint64_t first, uint64_t count) const;

  frame::Mesh mesh;
  results::DrawnMesh whole;
};

/// The draws of which no fragment gets past the tests, or which can write nothing.
results::HiddenDraws hiddenDraws(frame::Backend& backend, const frame::Model& model, Progress& progress);

}  // namespace framescope::query
