#pragma once

#include <filesystem>

#include "frame/open_capture.hpp"

// The one place that knows which graphics APIs there are.
namespace framescope::query {

/// Throws Error(BadInput) if it is no capture.
std::unique_ptr<const frame::OpenCapture> openCapture(const std::filesystem::path& path);
std::unique_ptr<const frame::OpenCapture> openCapture(capture::Capture capture);

/// Of every API.
std::vector<std::string> experimentNames();

}  // namespace framescope::query
