#pragma once

#include "capture/conditions.hpp"
#include "capture/origins.hpp"
#include "results/results.hpp"

namespace framescope::frame {

results::Source sourceOf(const capture::StackFrame& place);
/// Nothing for null.
std::optional<results::Source> sourceOf(const capture::StackFrame* place);

/// Such as "src/sky.ts:41", which an editor opens; or with the address, where no local file has that line.
std::string fileAndLine(const results::Source& source);

results::Conditions conditionsResult(const capture::Conditions& conditions);

}  // namespace framescope::frame
