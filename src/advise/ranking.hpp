#pragma once

#include "advise/finding.hpp"

namespace framescope::advise {

/// A saving, weighed against the share of the picture that it visibly harms. One that harms a twentieth is worth half.
inline double worthOf(double ms, double damage) { return ms / (1 + 20 * damage); }

/// With only a frame to go by: errors, then by the GPU time saved. Equals keep their order.
void rankByGpuTime(Findings& findings);

/// Puts a finding that says why an event is slow just before the one that only says that it is.
void leadWithCauses(Findings& findings);

/// Works out what each finding would give back of the page's frame interval, and ranks by that. `frame` may be null.
void rankForPage(Findings& findings, const timeline::Page& page, const Facts* frame);

}  // namespace framescope::advise
