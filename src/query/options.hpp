#pragma once

#include "browser/options.hpp"
#include "measure/timing.hpp"
#include "query/command.hpp"
#include "record/capture_page.hpp"
#include "record/watch_page.hpp"

// The parameters that several commands share.
namespace framescope::query {

/// --browser, --adapter, --connect, --android, --serial, --headed and --browser-arg.
void addBrowserOptions(Command& command, browser::Options& options);
/// --repeats and --timestamps.
void addTimingOptions(Command& command, measure::TimingOptions& options);
/// --stage.
void addStageOption(Command& command, std::optional<shader::Stage>& stage);
/// --frames, --within and --timeout, for `watch` and `migrate`.
void addWatchOptions(Command& command, record::WatchOptions& options, const std::string& framesDefault);

/// --frame, --after, --within and --timeout.
void addMomentOptions(Command& command, record::Trigger& trigger);
/// Those, and the others that say what to capture.
void addTriggerOptions(Command& command, record::Trigger& trigger);
/// Throws if they contradict each other.
void checkTrigger(const record::Trigger& trigger);

struct ResourceChoice {
  std::filesystem::path file;
  std::optional<std::string> label;
  std::optional<uint32_t> id;
  /// 0 for the end of the capture.
  EventId event = 0;
};

/// FILE, --label, --resource and --event.
void addResourceOptions(Command& command, ResourceChoice& choice);

}  // namespace framescope::query
