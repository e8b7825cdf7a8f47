#include "webgpu/replay/backend.hpp"

#include "frame/replay/browser_player.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {

std::unique_ptr<frame::Backend> OpenCapture::backendIn(browser::Browser& browser) const {
  return std::make_unique<webgpu::Backend>(std::make_unique<BrowserPlayer>(browser, "player.js", browser.adapter()),
                                           browser.version());
}

browser::Options OpenCapture::replayOptions(browser::Options options) const {
  options.offScreen = true;
  // What a core device drew may be invalid in compatibility mode.
  for (const Call& call : stream_.setup) {
    if (call.op != Op::requestDevice) continue;
    for (const auto feature : gpu::Device(call).requiredFeatures()) {
      if (feature == "core-features-and-limits") options.allowsCompatibilityMode = false;
    }
  }
  return options;
}

}  // namespace framescope::webgpu
