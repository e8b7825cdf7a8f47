// Waits for the GPU's results in the middle of a frame, during which the GPU then has nothing to do.
#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

struct RoundTrips {
  const timeline::Page& page;
  const timeline::Site* site;

  Words words() const {
    const std::string call = site ? site->call + (site->label.empty() ? "" : " of '" + site->label + "'") : "results";
    return {
        fmt::format("{}: the page awaits {} before it submits more, for {}",
                    eachFrameText(page, page.trips, "round trip"), call, partOfFrameText(page, page.usual.did.tripMs)),
        {fmt::format("The script and the GPU take turns, and each turn crosses two processes{}.",
                     page.usual.gpuMs && !page.gpuAtMost
                         ? fmt::format(". The GPU works for only {} ms of it", msText(*page.usual.gpuMs))
                         : ""),
         "Do those steps in a shader, so that the data stays on the GPU, or read all the results back at once. In a "
         "model, look for an operator that falls back to the CPU."}};
  }
};

}  // namespace

void roundTrips(const timeline::Page& page, Findings& findings) {
  const double wastedMs = page.tripWasteMs;
  if (page.trips < 0.9 || wastedMs < 0.15 * page.usual.ms) return;
  const timeline::Site* site = nullptr;
  for (const timeline::Site& each : page.recording.sites) {
    if ((each.call == "mapAsync" || each.call == "onSubmittedWorkDone") && (!site || each.ms > site->ms)) site = &each;
  }
  const double share = page.trips / page.usual.did.trips;
  findings.push_back(pageFinding("round-trips", RoundTrips{page, site}, page,
                                 {.blocking = share * wastedMs, .calls = share * page.loads.calls}, share * wastedMs,
                                 timeline::usersPlace(site)));
}

}  // namespace framescope::advise
