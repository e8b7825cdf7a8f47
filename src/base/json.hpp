#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "base/json_fwd.hpp"

namespace framescope {

/// ASCII only, so that no control character in it can drive a terminal. Unlike Json::dump it never throws: text from a
/// page or a capture may not be valid UTF-8. A negative indent is one line.
std::string toText(const Json& json, int indent = -1);

}  // namespace framescope
