// Objects of one place that outlive a garbage collection, and whose number grew all through the watch.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kFewestLeaked = 8;
/// Bytes a second. At this rate a tab has a quarter of an hour to live.
constexpr double kUrgentRate = 1 << 20;
constexpr size_t kMostLeaksTold = 3;

struct Leak {
  const timeline::Page* page;
  const timeline::Site* site;
  /// Over the watch.
  double count;
  double bytes;

  double seconds() const { return (page->recording.toMs - page->recording.fromMs) / 1000; }

  Words words() const {
    const double each = page->perFrame(count);
    const std::string rate = each >= 0.95 ? fmt::format("{} a {}", countText(std::llround(each)), page->noun())
                                          : fmt::format("{:.1f} a second", count / seconds());
    const std::string size =
        bytes > 0 ? fmt::format(", which is {} a {} or {} a second", sizeText(std::llround(page->perFrame(bytes))),
                                page->noun(), sizeText(std::llround(bytes / seconds())))
                  : "";
    Words words{
        fmt::format("Leak: {} pile up at {}{}", madeText(*site, true), rate, size),
        {fmt::format("{} more were alive after {:.1f} s and a garbage collection, so the page still refers to them.",
                     countText(std::llround(count)), seconds()),
         fmt::format("{} once it has been used, or keep one and use it again. If the page is only loading, watch it "
                     "later, with `profile --after`.",
                     page->recording.api == "webgpu" ? "Call destroy() on each" : "Delete each")}};
    addCaller(words.details, site);
    return words;
  }
};

}  // namespace

void leak(const timeline::Page& page, Findings& findings) {
  std::vector<Leak> leaks;
  for (const timeline::Survivors& each : page.recording.survivors) {
    const timeline::Site* site = page.recording.findSite(each.site);
    const double made = std::reduce(each.quarters.begin(), each.quarters.end()),
                 grown = std::min(made, each.now - each.before);
    // A ring or a cache lets old ones go as new ones come, and a loader stops.
    if (!site || grown < kFewestLeaked || grown < made / 2 || std::ranges::min(each.quarters) < made / 12) continue;
    leaks.push_back({&page, site, grown, each.bytes * grown / made});
  }
  std::ranges::stable_sort(leaks, std::greater(), &Leak::bytes);
  for (const Leak& each : std::span(leaks).first(std::min(leaks.size(), kMostLeaksTold))) {
    Finding& finding = findings.emplace_back(Finding{
        .kind = "leak", .evidence = {each}, .ofPage = true, .isUrgent = each.bytes > kUrgentRate * each.seconds()});
    if (const timeline::Place* place = timeline::usersPlace(each.site)) finding.source = *place;
  }
}

}  // namespace framescope::advise
