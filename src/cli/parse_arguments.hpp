#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace framescope::cli {

struct Given {
  const Argument* argument;
  std::vector<std::string> values;
};

/// The words given for each of the command's arguments, unchecked, in the order in which they are to be taken; nothing
/// if they ask for help.
std::optional<std::vector<Given>> parseArguments(const Command::Description& command, std::vector<std::string> words);

}  // namespace framescope::cli
