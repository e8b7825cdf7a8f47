#pragma once

#include <span>

#include "browser/tab.hpp"
#include "capture/capture.hpp"

namespace framescope::record {

/// One of the probe's stacks (web/probe/core/stacks.ts).
capture::Stack readStack(const Json& text);

/// Takes each place through its source map, and gives it its line of source, from the scripts that the realm has
/// loaded.
void resolvePlaces(browser::Tab& tab, const browser::Realm& realm, std::span<capture::StackFrame* const> places);

/// Both, for a list of stacks.
std::vector<capture::Stack> resolveStacks(browser::Tab& tab, const browser::Realm& realm, const Json& stacks);

/// A line of `text` without its indentation; of a long one, the part around `column`. Both count from 0.
std::string excerptOf(std::string_view text, uint32_t line, uint32_t column);

}  // namespace framescope::record
