#pragma once

#include "base/json_fwd.hpp"
#include "capture/origins.hpp"

namespace framescope::record {

/// One of the probe's stacks (web/probe/core/stacks.ts).
capture::Stack readStack(const Json& text);

/// A line of `text` without its indentation; of a long one, the part around `column`. Both count from 0.
std::string excerptOf(std::string_view text, uint32_t line, uint32_t column);

}  // namespace framescope::record
