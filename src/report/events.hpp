#pragma once

#include "frame/open_capture.hpp"

namespace framescope::report {

results::GpuEvent eventResult(const frame::Model& model, const frame::Event& event);

/// The event's name and size for one line of a terminal, indented by its depth.
std::string eventLine(const frame::Model& model, const frame::Event& event);

/// Written event by event: a result for a million calls would take far more memory than the capture.
std::string eventsJsonText(const frame::OpenCapture& capture);
std::string eventTree(const frame::Model& model);

}  // namespace framescope::report
