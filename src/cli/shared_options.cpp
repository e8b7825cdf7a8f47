#include "cli/shared_options.hpp"

#include "base/json.hpp"
#include "base/terminal.hpp"

namespace framescope::cli {

void addBrowserOptions(Command& command, browser::Options& options) {
  using enum browser::AdapterChoice;
  command.option("--browser", "PATH", options.executable, "Chrome, Chromium or Edge, if not the first one found")
      .environment("FRAMESCOPE_BROWSER");
  command
      .choice("--adapter", options.adapter, {{"auto", Auto}, {"hardware", Hardware}, {"software", Software}},
              "The GPU to use; auto takes a real one where there is one")
      .environment("FRAMESCOPE_ADAPTER");
  command.option("--connect", "ADDRESS", options.connect, "Use the running browser with this DevTools address");
  command.flag("--headed", options.headed, "Show the browser's window");
  command.option("--browser-arg", "FLAG", options.extraArguments, "Pass a flag to the browser");
}

void addJsonFlag(Command& command, bool& json) { command.flag("--json", json, "Print one JSON object"); }

void printJson(const Json& json) { printOut(toText(json, 2) + "\n"); }

}  // namespace framescope::cli
