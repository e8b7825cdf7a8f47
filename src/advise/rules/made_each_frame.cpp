// Objects that are made anew in every frame.
#include <algorithm>
#include <cmath>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kManyObjects = 50;
constexpr double kManyBytesMade = 4 << 20;
constexpr size_t kMakersListed = 4;

struct MadeEachFrame {
  const timeline::Page& page;
  /// The weightiest first.
  std::vector<const timeline::Site*> sites;

  std::string amountText(const timeline::Site& site) const {
    const auto count = static_cast<uint64_t>(std::llround(page.perFrame(site.calls)));
    return fmt::format("{} {}{}", countText(count), madeText(site, count != 1),
                       site.bytes > 0 ? fmt::format(" ({})", sizeText(std::llround(page.perFrame(site.bytes)))) : "");
  }

  Words words() const {
    Words words{fmt::format("Every {} makes {} anew", page.noun(), amountText(*sites[0]))};
    for (const timeline::Site* site : std::span(sites).first(std::min(sites.size(), kMakersListed)).subspan(1)) {
      const timeline::Place* place = timeline::usersPlace(site);
      words.details.push_back(
          fmt::format("Also {}{}.", amountText(*site), place ? ", from " + functionText(*place) : ""));
    }
    words.details.emplace_back(
        "Each has to be checked, allocated and later freed. Make them once, and use them again.");
    return words;
  }
};

}  // namespace

void madeEachFrame(const timeline::Page& page, Findings& findings) {
  if (std::ranges::count(findings, "many-submits", &Finding::kind) > 0) return;
  const auto weightOf = [&](const timeline::Site* site) {
    const bool compiles = site->call == "linkProgram" || site->call.find("Pipeline") != std::string::npos;
    return page.perFrame(site->calls / (compiles ? 1 : kManyObjects) + site->bytes / kManyBytesMade);
  };
  MadeEachFrame made{page};
  double weight = 0;
  for (const timeline::Site& site : page.recording.sites) {
    if (!(site.call.starts_with("create") || site.call == "linkProgram") || page.perFrame(site.calls) < 0.9) continue;
    made.sites.push_back(&site);
    weight += weightOf(&site);
  }
  // Those of hitches were not made in every frame.
  if (weight < 0.9 || page.usual.did.made + page.usual.did.compiles < 0.9) return;
  std::ranges::stable_sort(made.sites, std::greater(), weightOf);
  const timeline::Loads saved{.script = page.usual.time.apiMs,
                              .blocking = page.usual.did.compiles > 0.5 ? page.loads.blocking : 0,
                              .calls = page.loads.calls};
  findings.push_back(pageFinding("made-each-frame", made, page, saved, 0, timeline::usersPlace(made.sites[0])));
}

}  // namespace framescope::advise
