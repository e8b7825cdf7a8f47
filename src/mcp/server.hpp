#pragma once

#include "mcp/tools.hpp"

namespace framescope::mcp {

/// Speaks the Model Context Protocol on standard input and output, until the input ends or a signal comes. Calls run
/// one at a time, since two would disturb each other's times.
void serve(Defaults defaults);

}  // namespace framescope::mcp
