#include <vector>

#include "base/assets.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "browser/launch.hpp"
#include "browser/tab.hpp"
#include "cli/shared_options.hpp"
#include "native/isa/driver.hpp"
#include "native/tools.hpp"

namespace framescope::cli {

namespace {

struct DoctorSettings {
  browser::Options browser{.needsWebGpu = false, .quiet = true};
  bool json = false;
};

enum class Health { Ok, Limited, Failed };

struct Diagnosis {
  std::string name;
  Health health = Health::Ok;
  std::string detail;
  std::string advice;
};

Diagnosis checkBrowser(browser::Browser& browser) {
  const std::string where = browser.connected() ? browser.options().connect : pathText(browser.executable());
  return {"browser", Health::Ok, fmt::format("{} at {}", browser.version(), where)};
}

Diagnosis checkSandbox(browser::Browser& browser) {
  if (browser.connected()) return {"sandbox", Health::Ok, "as that browser was started"};
  if (browser::sandboxed(browser.options())) return {"sandbox", Health::Ok, "on"};
  return {"sandbox", Health::Limited, "off",
          "To open pages that you do not trust, run neither as root nor with --no-sandbox."};
}

Diagnosis checkAdapter(browser::Browser& browser) {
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

Diagnosis checkTimestamps(browser::Browser& browser) {
  if (!browser.adapter().hasFeature("timestamp-query")) {
    return {"timestamps", Health::Limited, "none: only whole frames can be timed, by the wall clock",
            "Update the browser and the GPU's driver."};
  }
  return {"timestamps", Health::Ok, "passes can be timed on the GPU",
          browser.connected()
              ? "They are rounded to 66 µs unless chrome://flags/#enable-webgpu-developer-features is on."
              : ""};
}

Diagnosis checkTimestampsInPasses(browser::Browser& browser) {
  if (browser.adapter().hasFeature("chromium-experimental-timestamp-query-inside-passes")) {
    return {"in-pass timestamps", Health::Ok, "draws can be timed where they are"};
  }
  return {"in-pass timestamps", Health::Limited, "none: passes are split to time their draws",
          browser.connected() ? "Some GPUs have them with chrome://flags/#enable-unsafe-webgpu on." : ""};
}

Diagnosis checkWebGl(browser::Browser& browser) {
  browser::Tab tab(browser);
  const Json timer = tab.evaluate(R"(
    document.createElement('canvas').getContext('webgl2')
      ?.getSupportedExtensions()?.includes('EXT_disjoint_timer_query_webgl2'))");
  if (timer == true) return {"webgl", Health::Ok, "WebGL 2 with GPU timers"};
  return {"webgl", Health::Limited, timer.is_null() ? "no WebGL 2" : "WebGL 2 without GPU timers",
          "The browser's chrome://gpu page says why."};
}

void checkVendorTools(std::vector<Diagnosis>& diagnoses) {
  for (const auto& [name, tool] : native::toolNames()) {
    if (tool == native::Tool::None || !runsOn(tool, kSystem)) continue;
    const std::string missing = whatIsMissing(tool);
    diagnoses.push_back(missing.empty() ? Diagnosis{name, Health::Ok, "bridge --tool " + name}
                                        : Diagnosis{name, Health::Limited, "not usable", missing + "."});
  }
}

/// `arch` is any chip of the maker's.
Diagnosis checkMachineCode(const std::string& name, const std::string& arch) {
  try {
    const native::Driver driver(arch);
    return {name, Health::Ok, arch.empty() ? "isa, on " + driver.device() : "isa --arch, such as " + arch};
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) throw;
    return {name, Health::Limited, "not usable", fmt::format("For isa, {}.", error.what())};
  }
}

void printDiagnoses(const std::vector<Diagnosis>& diagnoses) {
  for (const auto& [name, health, detail, advice] : diagnoses) {
    const std::string mark = health == Health::Ok        ? styled("ok", Style::Green)
                             : health == Health::Limited ? styled("limited", Style::Yellow)
                                                         : styled("failed", Style::Red);
    printOut(fmt::format("{} {:19} {}\n", padToWidth(mark, 8), name, printableLines(detail)));
    if (!advice.empty()) printOut(fmt::format("{:29}{}\n", "", styled(advice, Style::Dim)));
  }
}

Json diagnosesToJson(const std::vector<Diagnosis>& diagnoses) {
  Json checks = Json::array();
  for (const auto& [name, health, detail, advice] : diagnoses) {
    const char* status = health == Health::Ok ? "ok" : health == Health::Limited ? "limited" : "failed";
    checks.push_back({{"name", name}, {"status", status}, {"detail", detail}});
    if (!advice.empty()) checks.back()["advice"] = advice;
  }
  return checks;
}

ExitStatus doctor(const DoctorSettings& settings) {
  std::vector<Diagnosis> diagnoses;
  Json report = {{"version", version()}};
  try {
    browser::Browser browser(settings.browser);
    report["browser"] = {{"version", browser.version()}};
    if (!browser.connected()) report["browser"]["path"] = pathText(browser.executable());
    if (browser.hasWebGpu()) report["adapter"] = browser.adapter().toJson();
    for (const auto check :
         {checkBrowser, checkSandbox, checkAdapter, checkTimestamps, checkTimestampsInPasses, checkWebGl}) {
      diagnoses.push_back(check(browser));
    }
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    diagnoses.push_back({"browser", Health::Failed, error.what()});
  }
  if (settings.browser.connect.empty()) {
    checkVendorTools(diagnoses);
    diagnoses.push_back(checkMachineCode("own machine code", ""));
    diagnoses.push_back(checkMachineCode("AMD machine code", "navi21"));
    diagnoses.push_back(checkMachineCode("Intel machine code", "tgl"));
  }
  const auto failed = std::ranges::find(diagnoses, Health::Failed, &Diagnosis::health);
  report["ok"] = failed == diagnoses.end();
  report["checks"] = diagnosesToJson(diagnoses);
  if (settings.json) {
    printJson(report);
  } else {
    printDiagnoses(diagnoses);
  }
  if (failed != diagnoses.end()) throw browserError("{}", failed->detail);
  return ExitStatus::Done;
}

}  // namespace

void doctorCommand(Command& command) {
  auto& settings = command.settings<DoctorSettings>();
  command.summary("Say what works on this machine, and how to get the rest")
      .example("doctor", "check the browser, the GPU and vendors' tools")
      .example("doctor --connect localhost:9222", "check a running browser, such as a phone's");
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return doctor(settings); });
}

}  // namespace framescope::cli
