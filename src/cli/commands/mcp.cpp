#include "cli/command_line.hpp"
#include "mcp/server.hpp"
#include "query/options.hpp"

namespace framescope::cli {

void mcpCommand(Command& command) {
  auto& defaults = command.settings<mcp::Defaults>();
  command.summary("Serve every command to a coding agent, through the Model Context Protocol")
      .details("It speaks on standard input and output, so the agent starts it. The options hold for every call.")
      .example("mcp", "what to put in the agent's list of servers");
  Command queries("");
  addBrowserOptions(queries, queries.settings<browser::Options>());
  for (Argument argument : queries.description().arguments) {
    argument.store = [&defaults, name = argument.longName()](const std::string& text) {
      defaults[name].push_back(text);
    };
    command.parsedOption({}, {}, {}, {}) = argument;
  }
  command.run([&](const Reply&) {
    mcp::serve(defaults);
    return ExitStatus::Done;
  });
}

}  // namespace framescope::cli
