#pragma once

#include <string>

#include "frame/names.hpp"

namespace framescope::frame {

/// Appends text that is equal only for equal values.
void appendKey(std::string& key, const Value& value);

}  // namespace framescope::frame
