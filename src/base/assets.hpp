#pragma once

#include <string_view>

namespace framescope {

/// A file of build/web/ that is embedded in the program, by its name there, such as "player.js".
std::string_view asset(std::string_view name);

/// The program's version, such as "0.1.0".
std::string_view version();

}  // namespace framescope
