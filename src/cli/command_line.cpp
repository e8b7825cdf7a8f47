#include "cli/command_line.hpp"

#include <cstdio>
#include <cstdlib>

#include <fmt/ranges.h>

#include "base/assets.hpp"
#include "base/suggestion.hpp"
#include "base/terminal.hpp"
#include "cli/help.hpp"
#include "cli/parse_arguments.hpp"

namespace framescope::cli {

namespace {

const Command::Description& findCommand(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.description().name == name) return command.description();
    names.push_back(command.description().name);
  }
  const bool looksLikePage = name.find_first_of("./:") != std::string::npos;
  throw inputError("unknown command '{}'.{} See 'framescope --help'.", name,
                   looksLikePage ? fmt::format(" Did you mean 'profile {}'?", name) : suggestion(name, names));
}

/// False if the words ask for help instead.
bool applyArguments(const Command::Description& command, std::vector<std::string> words) {
  try {
    const auto given = parseArguments(command, std::move(words));
    if (!given) return false;
    for (const auto& [argument, values] : *given) argument->take(values);
    return true;
  } catch (const Error& error) {
    throw inputError("{} See 'framescope {} --help'.", error.what(), command.name);
  }
}

}  // namespace

ExitStatus runCommandLine(const std::vector<Command>& commands, const std::vector<std::string>& arguments,
                          const Reply& reply) {
  if (arguments.empty()) {
    std::fputs(programHelp(commands).c_str(), stderr);
    return ExitStatus::BadInput;
  }
  const std::string& first = arguments.front();
  if (first == "--version" || first == "-V") {
    printOut(fmt::format("framescope {}\n", version()));
  } else if (first == "--help" || first == "-h" || first == "help") {
    printOut(arguments.size() > 1 ? commandHelp(findCommand(commands, arguments[1])) : programHelp(commands));
  } else {
    const Command::Description& command = findCommand(commands, first);
    if (applyArguments(command, {arguments.begin() + 1, arguments.end()})) return command.action(reply);
    printOut(commandHelp(command));
  }
  return ExitStatus::Done;
}

}  // namespace framescope::cli
