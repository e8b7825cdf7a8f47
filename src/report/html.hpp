#pragma once

#include <span>

#include "results/results.hpp"

namespace framescope::report {

/// The viewer as one file that needs no network. All three are JSON text: a results::Report, its spanRows, and null or
/// what embeddedAnswers gives.
std::string renderHtml(std::string_view data, std::string_view spans, std::string_view answers);

/// The viewer with nothing inside it, which asks the server that it came from.
std::string servedHtml();

/// Where the events go on the timeline, as JSON text: the rows of `SpanRow` in api/results.
std::string spanRows(std::span<const results::TimedEvent> events);

}  // namespace framescope::report
