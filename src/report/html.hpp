#pragma once

#include <string>

#include "base/json_fwd.hpp"

namespace framescope::report {

/// The viewer with `data` inside it, as one file that needs no network. web/viewer/data.ts describes the data.
std::string renderHtml(const Json& data);

}  // namespace framescope::report
