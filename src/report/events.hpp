#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// The members that an event has in every command's JSON.
Json eventJson(const webgpu::Model& model, const frame::Event& event);

/// The event's name and size for one line of a terminal, indented by its depth.
std::string eventLine(const webgpu::Model& model, const frame::Event& event);

/// {function, url, line, column, source} for each level.
Json stackJson(const capture::Stack& stack);

/// Written event by event: a tree of JSON for a million calls would take far more memory than the capture.
std::string eventsJsonText(const webgpu::OpenCapture& capture);
std::string eventTree(const webgpu::Model& model);

}  // namespace framescope::report
