#pragma once

#include <string>

#include "base/json_fwd.hpp"

namespace framescope::report {

/// The viewer as one file that needs no network. web/viewer/data.ts describes `data`; `answers` is null, or comes from
/// embeddedAnswers.
std::string renderHtml(const Json& data, const Json& answers);

/// The viewer with nothing inside it, which asks the server that it came from.
std::string servedHtml();

/// Where the events of `data` go on the timeline: the rows of `SpanRow` in web/viewer/data.ts.
Json spanRows(const Json& data);

}  // namespace framescope::report
