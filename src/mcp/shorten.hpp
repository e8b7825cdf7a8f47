#pragma once

#include <string>

#include "base/json.hpp"

// Results run to megabytes, and an agent reads every byte. These keep what matters, and say what is left.
namespace framescope::mcp {

/// Puts the costliest first in every list of costs, and gives each line of a shader its text.
void putCostliestFirst(Json& result);

struct Shortened {
  Json value;
  /// For the JSON Pointer of each list, object or text that was cut, the part that is shown, such as "0 to 3 of 120".
  Json cuts = Json::object();
};

/// What lies at `pointer` in a result, from its item or byte `offset` on. The value and the cuts take about `bytes`
/// together, and no more once their text is itself quoted.
Shortened shorten(const Json& part, size_t bytes, const std::string& pointer = {}, size_t offset = 0);

}  // namespace framescope::mcp
