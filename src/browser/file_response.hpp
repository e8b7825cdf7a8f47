#pragma once

#include <filesystem>

#include "browser/http_server.hpp"

namespace framescope::browser {

/// A regular file with its MIME type, or the part of it that the request's Range names.
HttpResponse fileResponse(const std::filesystem::path& file, const HttpRequest& request);

}  // namespace framescope::browser
