#pragma once

#include "cli/command.hpp"
#include "record/watch_page.hpp"

namespace framescope::cli {

/// --frames, --within and --timeout, for `watch` and `migrate`.
inline void addWatchOptions(Command& command, record::WatchOptions& options, const std::string& framesDefault) {
  command.option("--frames", "K", options.frames, fmt::format("Stop after K frames (default: {})", framesDefault))
      .range(1, 100'000);
  command.option("--within", "TEXT", options.within, "Watch only documents and workers whose address holds TEXT");
  command
      .option("--timeout", "SECONDS", options.timeoutSeconds,
              "Stop once the page has been idle this long (default: 10, or 2 once it has drawn; never with --headed)")
      .range(0.1, kSecondsInDay);
}

}  // namespace framescope::cli
