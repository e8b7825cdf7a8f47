#pragma once

#include "advise/finding.hpp"

namespace framescope::report {

/// What the rules find, ranked and put into words.
std::vector<results::Finding> wordedFindings(const advise::Facts& facts);
std::vector<results::Finding> wordedFindings(const timeline::Page& page);

/// The first `most`, numbered, and a line for the rest.
std::string findingsText(const std::vector<results::Finding>& findings, size_t most = SIZE_MAX, bool withMinor = true);

}  // namespace framescope::report
