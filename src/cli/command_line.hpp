#pragma once

#include "query/command.hpp"

namespace framescope::cli {

using query::Argument;
using query::Command;
using query::Reply;

/// Those of query/ and `view`, each with --json, which sets the form of the reply; and `completion`.
std::vector<Command> commandsOfProgram(Reply& reply);

/// Parses the arguments after the program's name, and runs the command that they name or prints help.
ExitStatus runCommandLine(const std::vector<Command>& commands, const std::vector<std::string>& arguments,
                          const Reply& reply);

}  // namespace framescope::cli
