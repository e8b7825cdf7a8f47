#pragma once

#include <string>

namespace framescope {

/// Hands an address to the user's own browser, which outlives us. False if the system has no way to do that.
bool openAddress(const std::string& address);

}  // namespace framescope
