#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace framescope::cli {

std::string programHelp(const std::vector<Command>& commands);
std::string commandHelp(const Command::Description& command);

}  // namespace framescope::cli
