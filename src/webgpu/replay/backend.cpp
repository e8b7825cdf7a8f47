#include "webgpu/replay/backend.hpp"

#include "webgpu/replay/browser_player.hpp"

namespace framescope::webgpu {

std::unique_ptr<frame::Backend> makeBackend(browser::Browser& browser) {
  return std::make_unique<Backend>(std::make_unique<BrowserPlayer>(browser), browser.version());
}

browser::Options optionsFor(const frame::Model& model, browser::Options options) {
  for (const Call& call : model.stream().setup) {
    if (call.op != Op::requestDevice) continue;
    for (const Value& feature : call.arg(0)["requiredFeatures"].elements()) {
      if (feature.text() == "core-features-and-limits") options.allowsCompatibilityMode = false;
    }
  }
  return options;
}

}  // namespace framescope::webgpu
