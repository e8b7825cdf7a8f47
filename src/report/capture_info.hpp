#pragma once

#include <optional>
#include <string>

#include "base/json_fwd.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// Nothing for a call that is no upload.
std::optional<uint64_t> uploadSize(const Call& call);

/// What `info` says: where the capture is from, its counts, and its resources, largest first.
Json infoJson(const webgpu::OpenCapture& capture);
std::string infoText(const Json& info);

}  // namespace framescope::report
