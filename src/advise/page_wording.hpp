#pragma once

#include <string>
#include <vector>

#include "timeline/page.hpp"

// The phrases that the findings about a running page, and the reports beside them, have in common.
namespace framescope::advise {

/// Such as "2,000 draws a frame", or "0.3 draws a frame".
std::string eachFrameText(const timeline::Page& page, double count, std::string_view noun);
/// Such as "12.0 ms of each 40.0 ms frame".
std::string partOfFrameText(const timeline::Page& page, double ms);
/// Such as "solve (cloth.ts:41)".
std::string functionText(const timeline::Place& place);
/// Adds a line that says who called the page's own function at a site, since that is often a helper.
void addCaller(std::vector<std::string>& details, const timeline::Site* site, bool evenInSameFile = false);
/// Such as "buffer 'staging'", or "bind group".
std::string madeText(const timeline::Site& site, bool plural = false);
/// Such as "3 pipelines were compiled".
std::string hitchText(const timeline::Hitch& hitch);

}  // namespace framescope::advise
