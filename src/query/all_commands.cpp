#include "query/command.hpp"

namespace framescope::query {

#define FRAMESCOPE_COMMAND(name) void name##Command(Command& command);
#include "command_list.inc"
#undef FRAMESCOPE_COMMAND

std::vector<Command> allCommands() {
  std::vector<Command> commands;
#define FRAMESCOPE_COMMAND(name) name##Command(commands.emplace_back(#name));
#include "command_list.inc"
#undef FRAMESCOPE_COMMAND
  return commands;
}

}  // namespace framescope::query
