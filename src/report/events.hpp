#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "frame/open_capture.hpp"

namespace framescope::report {

/// The members that an event has in every command's JSON.
Json eventJson(const frame::Model& model, const frame::Event& event);

/// The event's name and size for one line of a terminal, indented by its depth.
std::string eventLine(const frame::Model& model, const frame::Event& event);

/// {function, url, line, column, source} for each level.
Json stackJson(const capture::Stack& stack);

/// Written event by event: a tree of JSON for a million calls would take far more memory than the capture.
std::string eventsJsonText(const frame::OpenCapture& capture);
std::string eventTree(const frame::Model& model);

}  // namespace framescope::report
