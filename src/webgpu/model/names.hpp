#pragma once

#include "frame/event.hpp"
#include "frame/resources.hpp"
#include "shader/stage.hpp"

// The backend speaks of frames and shaders on nearly every line, so their names need no prefix there.
namespace framescope::webgpu {

using namespace frame;
using shader::Stage;
using shader::StageCode;

}  // namespace framescope::webgpu
