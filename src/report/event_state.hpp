#pragma once

#include "base/json_fwd.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/model/shader_uses.hpp"

namespace framescope::report {

/// All that is in force at an event, with the API's defaults filled in: `EventState` of web/viewer/answers.ts.
Json eventStateJson(const webgpu::OpenCapture& capture, webgpu::ShaderUses& shaders, const frame::Event& event);

/// The source of each stage of a draw or dispatch, by the stage's name.
Json shaderSourcesJson(const webgpu::Model& model, const frame::Event& event);

}  // namespace framescope::report
