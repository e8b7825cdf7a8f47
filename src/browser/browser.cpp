#include "browser/browser.hpp"

#include <mutex>

#include "base/assets.hpp"
#include "base/json.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "browser/launch.hpp"
#include "browser/tab.hpp"
#include "browser/url.hpp"

namespace framescope::browser {

Browser::Browser(Options options) : options_(std::move(options)) {
  const AdapterChoice choice = options_.adapter;
  const auto onHardware = [&] {
    const bool enough = connected() || options_.allowsCompatibilityMode || !adapter_.onlyCompatibilityMode();
    return hasAdapter_ && !adapter_.software && enough;
  };
  if (options_.android) {
    if (!options_.connect.empty()) throw inputError("give --android or --connect, not both");
    phone_ = std::make_unique<Phone>(options_.serial);
    open(phone_->connect());
  } else if (connected()) {
    open(connectTo(options_.connect));
  } else {
    executable_ = findBrowser(options_.executable);
    if (choice != AdapterChoice::Software && mayHaveGpu()) {
      start(Backend::Native);
      if (kSystem == System::Linux && options_.allowsCompatibilityMode && !onHardware()) tryOpenGl();
    }
    if (choice != AdapterChoice::Hardware && !onHardware()) start(Backend::Software);
  }
  if (choice == AdapterChoice::Hardware && !onHardware()) {
    throw browserError("no hardware GPU adapter{} was found. Check the GPU's driver, or use --adapter software",
                       options_.allowsCompatibilityMode ? "" : " with core WebGPU");
  }
  if ((options_.needsWebGpu || options_.forWebGl) && !hasAdapter_) {
    throw browserError(
        "{} has no {} adapter. {}", version_, options_.forWebGl ? "WebGL" : "WebGPU",
        connected() ? "Look at chrome://gpu in that browser" : "Update it, or name another with --browser");
  }
  if (options_.quiet || !hasAdapter_) return;
  // A command may start several browsers.
  static std::once_flag noted;
  std::call_once(noted, [&] {
    if (!connected() && runningAsRoot()) note("Running as root, so the browser's sandbox is off.");
    if (choice == AdapterChoice::Auto && adapter_.software) {
      warn(fmt::format("no hardware GPU found, so using {}: its times are not those of a real GPU", adapter_.name()));
    } else if (choice == AdapterChoice::Software && !adapter_.software) {
      warn(fmt::format("the software adapter was asked for, but this browser uses {}", adapter_.name()));
    }
  });
}

void Browser::bringWithinReach(std::string_view url) {
  if (const auto port = loopbackPort(url); port && phone_) phone_->reverse(*port);
}

void Browser::restart() {
  if (!connected()) start(backend_);
}

void Browser::start(Backend backend) {
  backend_ = backend;
  connection_.reset();
  open(launch(executable_, backend == Backend::OpenGl ? onOpenGl(options_) : options_, backend == Backend::Software));
}

void Browser::tryOpenGl() {
  try {
    start(Backend::OpenGl);
  } catch (const Error& error) {
    // A browser that finds no OpenGL driver may end, and the software adapter is still to be tried.
    if (error.status() != ExitStatus::BrowserFailed) throw;
  }
}

void Browser::open(std::unique_ptr<Transport> transport) {
  connection_ = std::make_unique<Connection>(std::move(transport));
  version_ = connection_->call("Browser.getVersion", {}).value("product", "the browser");
  const Json description = describeAdapter(options_.forWebGl);
  hasAdapter_ = description.is_object();
  adapter_ = AdapterInfo::fromJson(description);
  gpuProcess_ = gpuProcessId();
}

Json Browser::describeAdapter(bool ofWebGl) {
  Tab tab(*this);
  tab.showHtml("<title>framescope</title>");
  return tab.evaluate(std::string(asset(ofWebGl ? "describe-webgl.js" : "describe-adapter.js")) + ";describeAdapter()");
}

AdapterInfo Browser::webGlAdapter() {
  if (options_.forWebGl) return adapter_;
  const Json description = describeAdapter(true);
  if (!description.is_object())
    throw browserError("{} gives no WebGL context. Look at its chrome://gpu page", version_);
  return AdapterInfo::fromJson(description);
}

int64_t Browser::gpuProcessId() {
  // Not every browser that can be connected to answers this.
  if (connected()) return 0;
  const Json answer = connection_->call("SystemInfo.getProcessInfo", {});
  for (const Json& process : answer.at("processInfo")) {
    if (process.value("type", "") == "GPU") return process.value("id", int64_t{0});
  }
  return 0;
}

void Browser::checkGpuProcess() {
  if (gpuProcess_ != 0 && gpuProcessId() != gpuProcess_)
    throw browserError("the browser's GPU process ended while the page ran. It may have crashed or run out of memory");
}

}  // namespace framescope::browser
