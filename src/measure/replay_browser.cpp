#include "measure/replay_browser.hpp"

namespace framescope::measure {

browser::Options optionsFor(const webgpu::OpenCapture& capture, browser::Options options) {
  for (const Call& call : capture.stream().setup) {
    if (call.op != Op::requestDevice) continue;
    for (const Value& feature : call.arg(0)["requiredFeatures"].elements()) {
      if (feature.text() == "core-features-and-limits") options.allowsCompatibilityMode = false;
    }
  }
  return options;
}

}  // namespace framescope::measure
