#pragma once

#include <vector>

#include "frame/shader_profile.hpp"

namespace framescope::measure {

struct HotLine {
  const shader::LineProfile* line = nullptr;
  /// Of its stage.
  double percent = 0;
  /// Whether that is from timing the shader without the line's region, which disagreed with the model.
  bool measured = false;
};

/// The costliest lines first. Where a region was timed and the model is well outside that time's interval, the
/// measurement stands, and is shared out among the region's lines in the model's proportions.
std::vector<HotLine> rankLines(const frame::StageProfile& stage, size_t count);

}  // namespace framescope::measure
