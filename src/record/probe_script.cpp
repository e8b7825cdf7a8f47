#include "record/probe_script.hpp"

#include "base/assets.hpp"
#include "base/error.hpp"
#include "base/json.hpp"

namespace framescope::record {

std::string probeScript(std::string_view name, const Json& settings) {
  // The probes keep the real clock, which --deterministic then takes from the page.
  return fmt::format(
      "((framescopeSettings, performance) => {{{}}})({}, globalThis.performance && {{ now: "
      "performance.now.bind(performance), timeOrigin: performance.timeOrigin }});\n//# sourceURL=framescope-probe.js\n",
      asset(name), toText(settings));
}

void tell(browser::Tab& tab, const browser::Realm& realm, std::string_view expression) {
  if (!tab.alive(realm)) return;
  tab.connection().post("Runtime.evaluate", {{"expression", expression}, {"contextId", realm.contextId}},
                        realm.sessionId);
}

std::string pageErrorLines(const browser::Tab& tab) {
  std::string lines;
  for (const std::string& error : tab.pageErrors()) lines += "\n  " + error;
  return lines.empty() ? "" : "\nThe page reported:" + lines;
}

}  // namespace framescope::record
