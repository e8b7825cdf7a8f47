#pragma once

#include "cli/command_line.hpp"

// Scripts that teach a shell the commands, their options, and the words that an option takes.
namespace framescope::cli {

std::string bashCompletion(const std::vector<Command>& commands);
std::string zshCompletion(const std::vector<Command>& commands);
std::string fishCompletion(const std::vector<Command>& commands);

}  // namespace framescope::cli
