#include "report/doctor.hpp"

#include <vector>

#include "base/assets.hpp"
#include "base/json.hpp"
#include "browser/launch.hpp"
#include "browser/tab.hpp"
#include "native/isa/driver.hpp"
#include "native/tools.hpp"
#include "query/options.hpp"
#include "report/figures.hpp"

namespace framescope::query {

namespace {

struct DoctorSettings {
  browser::Options browser{.needsWebGpu = false, .quiet = true};
};

using results::DoctorCheck;
using results::Health;

DoctorCheck checkBrowser(browser::Browser& browser) {
  const std::string where = browser.connected() ? browser.address() : pathText(browser.executable());
  return {"browser", Health::Ok, fmt::format("{} at {}", browser.version(), where)};
}

DoctorCheck checkSandbox(browser::Browser& browser) {
  if (browser.connected()) return {"sandbox", Health::Ok, "as that browser was started"};
  if (browser::sandboxed(browser.options())) return {"sandbox", Health::Ok, "on"};
  return {"sandbox", Health::Limited, "off",
          "To open pages that you do not trust, run neither as root nor with --no-sandbox."};
}

DoctorCheck checkAdapter(browser::Browser& browser) {
  if (!browser.hasWebGpu()) {
    return {"adapter", Health::Failed, "no WebGPU adapter", "Update the browser, and look at its chrome://gpu page."};
  }
  if (browser.adapter().onlyCompatibilityMode()) {
    return {"adapter", Health::Limited, browser.adapter().name() + ": it has only compatibility mode",
            "Pages must ask for featureLevel: 'compatibility'. For others, install the GPU's Vulkan driver."};
  }
  if (!browser.adapter().software) return {"adapter", Health::Ok, browser.adapter().name()};
  const bool chosen = browser.options().adapter == browser::AdapterChoice::Software;
  return {"adapter", Health::Limited, browser.adapter().name() + ": its times are not those of a real GPU",
          chosen ? "Pass --adapter auto to use a real GPU where there is one."
                 : "Install a GPU's driver (Vulkan on Linux), or --connect to a browser that has one."};
}

DoctorCheck checkTimestamps(browser::Browser& browser) {
  if (!browser.adapter().hasFeature("timestamp-query")) {
    return {"timestamps", Health::Limited, "none: only whole frames can be timed, by the wall clock",
            "Update the browser and the GPU's driver."};
  }
  return {"timestamps", Health::Ok, "passes can be timed on the GPU",
          browser.connected()
              ? "They are rounded to 66 µs unless chrome://flags/#enable-webgpu-developer-features is on."
              : ""};
}

DoctorCheck checkTimestampsInPasses(browser::Browser& browser) {
  if (browser.adapter().hasFeature("chromium-experimental-timestamp-query-inside-passes")) {
    return {"in-pass timestamps", Health::Ok, "draws can be timed where they are"};
  }
  return {"in-pass timestamps", Health::Limited, "none: passes are split to time their draws",
          browser.connected() ? "Some GPUs have them with chrome://flags/#enable-unsafe-webgpu on." : ""};
}

DoctorCheck checkWebGl(browser::Browser& browser) {
  browser::Tab tab(browser);
  const Json timer = tab.evaluate(R"(
    document.createElement('canvas').getContext('webgl2')
      ?.getSupportedExtensions()?.includes('EXT_disjoint_timer_query_webgl2'))");
  if (timer == true) return {"webgl", Health::Ok, "WebGL 2 with GPU timers"};
  return {"webgl", Health::Limited, timer.is_null() ? "no WebGL 2" : "WebGL 2 without GPU timers",
          "The browser's chrome://gpu page says why."};
}

void checkVendorTools(std::vector<DoctorCheck>& checks) {
  for (const auto& [name, tool] : native::toolNames()) {
    if (tool == native::Tool::None || !runsOn(tool, kSystem)) continue;
    const std::string missing = whatIsMissing(tool);
    checks.push_back(missing.empty() ? DoctorCheck{name, Health::Ok, "bridge --tool " + name}
                                     : DoctorCheck{name, Health::Limited, "not usable", missing + "."});
  }
}

/// `arch` is any chip of the maker's.
DoctorCheck checkMachineCode(const std::string& name, const std::string& arch) {
  try {
    const native::Driver driver(arch);
    return {name, Health::Ok, arch.empty() ? "isa, on " + driver.device() : "isa --arch, such as " + arch};
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) throw;
    return {name, Health::Limited, "not usable", fmt::format("For isa, {}.", error.what())};
  }
}

void describe(browser::Browser& browser, results::Doctor& result) {
  result.browser = {browser.version(), browser.connected() ? "" : pathText(browser.executable())};
  if (browser.hasWebGpu()) result.adapter = report::detailsOf(browser.adapter());
}

ExitStatus doctor(const DoctorSettings& settings, const Reply& reply) {
  results::Doctor result{std::string(version())};
  std::vector<DoctorCheck>& checks = result.checks;
  try {
    browser::Browser browser(settings.browser);
    describe(browser, result);
    for (const auto check :
         {checkBrowser, checkSandbox, checkAdapter, checkTimestamps, checkTimestampsInPasses, checkWebGl}) {
      checks.push_back(check(browser));
    }
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    checks.push_back({"browser", Health::Failed, error.what()});
  }
  if (!settings.browser.attaches()) {
    checkVendorTools(checks);
    checks.push_back(checkMachineCode("own machine code", ""));
    checks.push_back(checkMachineCode("AMD machine code", "navi21"));
    checks.push_back(checkMachineCode("Intel machine code", "tgl"));
  }
  const auto failed = std::ranges::find(checks, Health::Failed, &DoctorCheck::status);
  result.ok = failed == checks.end();
  reply.give(result, [&] { return report::doctorText(result); });
  if (!result.ok) throw browserError("{}", failed->detail);
  return ExitStatus::Done;
}

}  // namespace

void doctorCommand(Command& command) {
  auto& settings = command.settings<DoctorSettings>();
  command.summary("Say what works on this machine, and how to get the rest")
      .example("doctor", "check the browser, the GPU and vendors' tools")
      .example("doctor --android", "check a phone's browser");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return doctor(settings, reply); });
}

}  // namespace framescope::query
