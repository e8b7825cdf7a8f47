#pragma once

#include <functional>

#include "browser/browser.hpp"
#include "frame/model.hpp"

namespace framescope::native {

/// A frame in the player, with the layer's marker on either side of each pass. It must not outlive its browser.
struct MarkedPasses {
  /// Submits one marker and nothing else.
  std::function<void()> mark;
  std::function<void()> replay;
};

MarkedPasses markWebGpuPasses(browser::Browser& browser, const frame::Model& model);
MarkedPasses markWebGlPasses(browser::Browser& browser, const frame::Model& model);

}  // namespace framescope::native
