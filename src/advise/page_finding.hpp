#pragma once

#include "advise/finding.hpp"
#include "advise/page_wording.hpp"
#include "base/units.hpp"
#include "timeline/samples.hpp"

namespace framescope::advise {

/// A finding about the running page, whose cure would take at most `saved` off its loads. `costMs` is what it takes of
/// the page's thread or of the GPU process for no good reason, which matters on a slower machine even if it does not
/// here.
Finding pageFinding(std::string_view kind, Evidence evidence, const timeline::Page& page, const timeline::Loads& saved,
                    double costMs, const timeline::Place* source);

/// The function of an engine under which the page's draws are made, or null if there is no such one.
const timeline::Place* drawingFunction(const timeline::Page& page);

}  // namespace framescope::advise
