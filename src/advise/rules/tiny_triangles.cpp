// A draw with far more triangles than fragments.
#include <set>

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

constexpr uint64_t kManyTriangles = 10'000;

struct TinyTriangles {
  EventId event;
  uint64_t triangles;
  uint64_t fragments;

  Words words(const Facts& facts) const {
    const double ms = medianMs(facts.timing, event);
    return {
        fmt::format("{}: {} make only {}, so most are smaller than a pixel or out of view",
                    placeText(facts.model, {event}), counted(triangles, "triangle"), counted(fragments, "fragment")),
        {fmt::format("It takes {} ms, {}. A GPU shades four pixels at the least for each triangle that covers one.",
                     msText(ms), frameShareText(facts, ms)),
         "Use a coarser mesh at this size, as a level of detail, and cull what is not seen."}};
  }
};

}  // namespace

void tinyTriangles(const Facts& facts, Findings& findings) {
  std::set<ObjectId> told;
  for (const frame::Event* event : costliestWork(facts.model, facts.timing)) {
    const auto found = facts.analysis.counters.find(event->id);
    if (found == facts.analysis.counters.end() || !isHot(facts.model, facts.timing, *event)) continue;
    const frame::DrawCounters& counters = found->second;
    // About half of a closed mesh faces away.
    if (!counters.triangles || counters.primitives < kManyTriangles || !counters.fragments ||
        *counters.fragments == 0 || 2 * *counters.fragments >= counters.primitives)
      continue;
    if (!told.insert(facts.model.pipeline(*event)).second) continue;
    const double ms = std::min(medianMs(facts.timing, event->id), oneFrameMs(facts.model, facts.timing));
    findings.push_back({.kind = "tiny-triangles",
                        .evidence = {TinyTriangles{event->id, counters.primitives, *counters.fragments}},
                        .event = event->id,
                        .savedMs = {{ms, 0, ms}},
                        .atMost = true,
                        .isCause = true});
  }
}

}  // namespace framescope::advise
