#pragma once

#include "results/results.hpp"
#include "timeline/page.hpp"

namespace framescope::report {

/// `findings` are ranked, and may be empty; the sentence mentions an error or a leak that leads them.
results::Page pageResult(const timeline::Page& page, std::span<const results::Finding> findings = {});

/// The sentence, and the figures behind it.
std::string pageText(const results::Page& page);

/// What a report says of the GPU that the page ran on. Empty for a real one.
std::string softwareNote(bool software);

}  // namespace framescope::report
