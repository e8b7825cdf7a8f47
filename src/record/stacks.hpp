#pragma once

#include "browser/tab.hpp"
#include "capture/capture.hpp"

namespace framescope::record {

/// Turns the probe's stacks (web/probe/capture/stacks.ts) into a capture's: each level gets its line of source, from
/// the scripts that the realm has loaded and through their source maps.
std::vector<capture::Stack> resolveStacks(browser::Tab& tab, const browser::Realm& realm, const Json& stacks);

/// A line of `text` without its indentation; of a long one, the part around `column`. Both count from 0.
std::string excerptOf(std::string_view text, uint32_t line, uint32_t column);

}  // namespace framescope::record
