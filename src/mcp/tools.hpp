#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "query/command.hpp"

// A command as an MCP tool. PAGE or FILE is `input`, and an option has its long name without the dashes.
namespace framescope::mcp {

/// What the server was started with, by long name. It holds for each call that does not say otherwise.
using Defaults = std::map<std::string, std::vector<std::string>>;

/// Its entry in `tools/list`.
Json describeTool(const query::Command::Description& command);

/// Checks a call's arguments and stores them in the command. Outputs that it does not name go to `scratch`, and text
/// that stands for a file goes to `texts`. Throws Error(BadInput).
void applyCall(const query::Command::Description& command, const Json& arguments, const Defaults& defaults,
               const std::filesystem::path& scratch, const std::filesystem::path& texts);

}  // namespace framescope::mcp
