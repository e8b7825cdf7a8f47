#pragma once

#include "base/json_fwd.hpp"
#include "browser/options.hpp"
#include "cli/command.hpp"

namespace framescope::cli {

/// --browser, --adapter, --connect, --headed and --browser-arg.
void addBrowserOptions(Command& command, browser::Options& options);

/// --json.
void addJsonFlag(Command& command, bool& json);
/// The one object that --json prints.
void printJson(const Json& json);

}  // namespace framescope::cli
