#include <algorithm>

#include "cli/command_line.hpp"

namespace framescope::cli {

void completionCommand(Command& command);
void mcpCommand(Command& command);
void viewCommand(Command& command);

std::vector<Command> commandsOfProgram(Reply& reply) {
  std::vector<Command> commands = query::allCommands();
  viewCommand(commands.emplace_back("view"));
  for (Command& command : commands) command.flag("--json", reply.json, "Print one JSON object");
  completionCommand(commands.emplace_back("completion"));
  mcpCommand(commands.emplace_back("mcp"));
  std::ranges::sort(commands, {}, [](const Command& command) { return command.description().name; });
  return commands;
}

}  // namespace framescope::cli
