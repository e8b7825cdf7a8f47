// Much data, or very many pieces of it, sent to the GPU in every frame.
#include <algorithm>
#include <cmath>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kManyBytes = 1 << 20;
constexpr double kManyUploads = 300;
constexpr size_t kPlacesListed = 3;

struct Uploads {
  const timeline::Page& page;
  /// The largest first.
  std::vector<timeline::UploadTally> tallies;

  double unchangedShare() const {
    double bytes = 0, unchanged = 0;
    for (const timeline::UploadTally& tally : tallies) {
      bytes += tally.bytes;
      unchanged += tally.unchanged;
    }
    return bytes > 0 ? unchanged / bytes : 0;
  }

  Words words() const {
    const timeline::Row& did = page.usual.did;
    Words words{fmt::format("{} is uploaded in {}{}", sizeText(std::llround(did.uploadBytes)),
                            eachFrameText(page, did.uploads, "call"),
                            unchangedShare() >= 0.01
                                ? fmt::format(", and {} of it had not changed", shareText(unchangedShare(), 0))
                                : ""),
                {fmt::format("The calls take {} ms of script{}.", msText(page.usual.time.uploadMs),
                             page.callsMs ? fmt::format(", and the browser's GPU process takes {} ms for all calls",
                                                        msText(*page.callsMs))
                                          : "")}};
    for (const timeline::UploadTally& tally : std::span(tallies).first(std::min(tallies.size(), kPlacesListed))) {
      const timeline::Site* site = page.recording.findSite(tally.site);
      const timeline::Place* place = timeline::usersPlace(site);
      if (!place || tally.bytes < 0.05 * tallies[0].bytes) continue;
      words.details.push_back(fmt::format("{} by {}{} from {}; {} unchanged.",
                                          sizeText(std::llround(page.perCensusFrame(tally.bytes))), site->call,
                                          site->label.empty() ? "" : " to '" + site->label + "'", functionText(*place),
                                          shareText(tally.unchanged / tally.bytes, 0)));
    }
    words.details.emplace_back(
        unchangedShare() >= 0.25 ? "Upload only the ranges that have changed, and only when they have."
        : did.uploads >= kManyUploads
            ? "Gather the pieces in one array, and upload that once."
            : "Send less: a narrower format or a smaller size. Or work the data out on the GPU.");
    return words;
  }
};

}  // namespace

void uploads(const timeline::Page& page, Findings& findings) {
  const timeline::Row& did = page.usual.did;
  // An upload for each draw or submit goes when those do.
  const bool told = std::ranges::any_of(
      findings, [](const Finding& other) { return other.kind == "many-draws" || other.kind == "many-submits"; });
  if (did.uploadBytes < kManyBytes && (did.uploads < kManyUploads || told)) return;
  Uploads sent{page, page.recording.census.uploads};
  std::erase_if(sent.tallies, [](const timeline::UploadTally& tally) { return tally.bytes <= 0; });
  std::ranges::stable_sort(sent.tallies, std::greater(), &timeline::UploadTally::bytes);
  // The GPU process copies each byte about as the page's own did.
  const timeline::Loads saved{
      .script = page.usual.time.uploadMs,
      .calls = std::min(page.loads.calls, std::max(page.usual.time.uploadMs, did.uploadBytes / kManyBytes))};
  const double costMs = saved.script + saved.calls;
  if (costMs < 0.1 * page.usual.ms && sent.unchangedShare() < 0.5) return;
  findings.push_back(pageFinding(
      "uploads", sent, page, saved, costMs * sent.unchangedShare(),
      timeline::usersPlace(sent.tallies.empty() ? nullptr : page.recording.findSite(sent.tallies[0].site))));
}

}  // namespace framescope::advise
