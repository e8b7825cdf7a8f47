#pragma once

#include "browser/options.hpp"
#include "query/optimizer.hpp"
#include "record/capture_page.hpp"

namespace framescope::query {

/// Applies the patch to a copy of a local page's folder, captures the same frame of that, and times it against the
/// original. Fills in the patch's `measured`, or else its `unmeasured`.
void measurePatchedPage(Optimization& optimization, const std::string& page, const frame::OpenCapture& original,
                        frame::Backend& backend, const browser::Options& options, record::Trigger trigger,
                        Progress& progress);

}  // namespace framescope::query
