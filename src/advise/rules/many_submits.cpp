// Work that is handed to the GPU in many small pieces.
#include <cmath>
#include <map>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

/// An engine may well submit each of a dozen passes apart.
constexpr double kManySubmits = 30;

struct ManySubmits {
  const timeline::Page& page;
  double submits;

  Words words() const {
    std::map<std::string, double> made;
    for (const timeline::Site& site : page.recording.sites) {
      if (site.call.starts_with("create")) made[madeText({site.call})] += page.perFrame(site.calls);
    }
    std::string each;
    for (const auto& [noun, count] : made) {
      if (count >= 0.9 * submits)
        each += fmt::format("{}{}", each.empty() ? "" : " and ", counted(std::llround(count / submits), noun));
    }
    Words words{eachFrameText(page, submits, "submit") +
                (each.empty() ? "" : fmt::format(", with {} made for each", each))};
    words.details.push_back(fmt::format(
        "The calls take {} ms of script{}{}.", msText(page.usual.time.apiMs + page.usual.time.uploadMs),
        page.callsMs ? fmt::format(" and {} ms in the browser's GPU process", msText(*page.callsMs)) : "",
        page.usual.gpuMs && !page.gpuAtMost ? fmt::format(", for {} ms of GPU work", msText(*page.usual.gpuMs)) : ""));
    words.details.push_back(fmt::format("Encode the passes into one command encoder, and submit once{}.",
                                        each.empty() ? "" : ". Keep those objects, and use them again"));
    return words;
  }
};

}  // namespace

void manySubmits(const timeline::Page& page, Findings& findings) {
  const double submits = page.usual.did.submits;
  // Each round trip needs a submit of its own.
  if (submits < kManySubmits || submits < 2 * page.trips) return;
  const double share = 1 - (1 + page.trips) / submits;
  const timeline::Loads saved{.script = share * (page.usual.time.apiMs + page.usual.time.uploadMs),
                              .calls = share * page.loads.calls};
  Finding& finding = findings.emplace_back(
      pageFinding("many-submits", ManySubmits{page, submits}, page, saved, saved.script + saved.calls,
                  timeline::usersPlace(page.recording.findSite(page.recording.census.submitSite))));
  finding.minor &= page.presents;
}

}  // namespace framescope::advise
