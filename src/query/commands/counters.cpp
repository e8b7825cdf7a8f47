#include "query/apis.hpp"
#include "query/driver_counters.hpp"
#include "query/options.hpp"
#include "report/driver_counters.hpp"

namespace framescope::query {
namespace {

struct CountersSettings {
  std::filesystem::path file;
  browser::Options browser;
};

}  // namespace

void countersCommand(Command& command) {
  auto& settings = command.settings<CountersSettings>();
  command.summary("Show the driver's own counters for each pass")
      .details(
          "Replays the frame under framescope's Vulkan layer, as often as the driver needs, and gives its pipeline "
          "statistics and performance counters. It needs Linux.")
      .example("counters app.fscope", "take every counter that the driver has");
  command.positional("FILE", settings.file, "A capture");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) {
    Progress progress;
    const results::DriverCounters counters =
        takeDriverCounters(*openCapture(settings.file), settings.browser, progress);
    progress.finish();
    reply.give(counters, [&] { return report::driverCountersText(counters); });
    return ExitStatus::Done;
  });
}

}  // namespace framescope::query
