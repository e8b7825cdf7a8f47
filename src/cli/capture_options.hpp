#pragma once

#include "cli/command.hpp"
#include "record/capture_page.hpp"

namespace framescope::cli {

/// --frame, --frames, --after, --manual, --stacks, --within and --timeout.
void addTriggerOptions(Command& command, record::Trigger& trigger);
/// Throws if the options that choose the moment contradict each other.
void checkTrigger(const record::Trigger& trigger);

}  // namespace framescope::cli
