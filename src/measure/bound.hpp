#pragma once

#include "measure/analysis.hpp"

namespace framescope::measure {

enum class Bound { Vertex, Texture, Bandwidth, Fragment, Compute, Unclear };

/// As JSON has it.
std::string_view nameOf(Bound bound);

/// What limits a draw or dispatch, by the first rule of docs/analysis.md that holds. A rule whose experiments were not
/// tried leaves it unclear, since the later rules hold for draws that the earlier ones would have claimed.
Bound boundOf(const Analysis& analysis, const frame::Event& event);

}  // namespace framescope::measure
