#pragma once

#include <string>
#include <vector>

#include "browser/browser.hpp"

namespace framescope::browser {

/// What `wgslLanguageFeatures` lists and the compiler refuses. In a browser started with forPages, these are the
/// features that have not shipped: Chromium makes that list from its command line alone.
std::vector<std::string> unshippedWgslFeatures(Browser& browser);

}  // namespace framescope::browser
