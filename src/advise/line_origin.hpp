#pragma once

#include "frame/model.hpp"
#include "shader/costs.hpp"

namespace framescope::advise {

/// Where a line of a shader comes from. Either part may be unknown.
struct LineOrigin {
  const capture::StackFrame* place = nullptr;
  /// What the engine generated it for, such as "shadows".
  std::string feature;
};

/// For the lines of one shader. The model must outlive it.
class LineOrigins {
 public:
  LineOrigins(const frame::Model& model, const shader::StageCode& code);

  LineOrigin of(const shader::LineProfile& line) const;
  /// Such as "from src/sky.wgsl:12". Empty for an edited shader, and in a capture that has no origins.
  std::string textOf(const shader::LineProfile& line) const;

 private:
  const capture::Origins& origins_;
  const std::vector<capture::ShaderLine>* lines_ = nullptr;
};

}  // namespace framescope::advise
