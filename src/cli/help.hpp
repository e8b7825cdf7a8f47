#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command_line.hpp"

namespace framescope::cli {

std::string programHelp(const std::vector<Command>& commands);
std::string commandHelp(const Command::Description& command);

/// " Did you mean 'x'?" for the known word nearest to a misspelt one; empty if none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace framescope::cli
