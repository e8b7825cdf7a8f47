#pragma once

#include <nlohmann/json_fwd.hpp>

namespace framescope {

/// Keeps its keys in the order written. Headers include this file; sources that use a Json include json.hpp.
using Json = nlohmann::ordered_json;

}  // namespace framescope
