#pragma once

#include "browser/tab.hpp"

namespace framescope::record {

/// Takes the steps of --click, --eval and --wait-for in the tab's top document. Throws Error(BadInput), naming the
/// step, if one fails, or if the page is idle for `patience` while one waits.
void takeSteps(browser::Tab& tab, browser::Timeout patience);

}  // namespace framescope::record
