#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace framescope::cli {

/// The words given for each of the command's arguments, unchecked; nothing if they ask for help.
std::optional<std::vector<std::vector<std::string>>> parseArguments(const Command::Description& command,
                                                                    std::vector<std::string> words);

}  // namespace framescope::cli
