#include "webgl/replay/backend.hpp"

#include "frame/replay/browser_player.hpp"
#include "webgl/model/open_capture.hpp"

namespace framescope::webgl {

std::unique_ptr<frame::Backend> OpenCapture::backendIn(browser::Browser& browser) const {
  return std::make_unique<Backend>(std::make_unique<BrowserPlayer>(browser, "webgl-player.js", browser.webGlAdapter()),
                                   browser.version());
}

browser::Options OpenCapture::replayOptions(browser::Options options) const {
  options.forWebGl = options.offScreen = true;
  // Each experiment on a canvas takes another context, and the browser would drop the oldest of sixteen.
  options.extraArguments.insert(options.extraArguments.begin(), "--max-active-webgl-contexts=256");
  return options;
}

}  // namespace framescope::webgl
