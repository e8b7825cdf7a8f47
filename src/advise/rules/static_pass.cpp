// A pass that draws the same result in every frame. The capture shows that its inputs stay, and the running page that
// its commands do.
#include <algorithm>

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "timeline/page.hpp"

namespace framescope::advise {
namespace {

constexpr double kLeastShareOfPass = 0.1;

struct StaticPass {
  EventId pass;
  double ms;

  Words words(const Facts& facts) const {
    return {fmt::format("{} draws the same result in every frame, and takes {} ms, {}", placeText(facts.model, {pass}),
                        msText(ms), frameShareText(facts, ms)),
            {"Its commands were the same in each frame that was looked at, and nothing that it reads changed, though "
             "other passes' inputs did.",
             "Keep its target, and draw it again only when an input changes. For a shadow map in three.js, set "
             "shadow.autoUpdate to false."}};
  }
};

/// Whether each row of the census has so many render passes, and the same commands in this one.
bool keepsItsCommands(const timeline::Census& census, size_t ordinal, size_t passesInFrame) {
  if (census.rows < 2 || static_cast<double>(census.passes.size()) != census.rows * static_cast<double>(passesInFrame))
    return false;
  for (size_t index = ordinal; index < census.passes.size(); index += passesInFrame) {
    if (census.passes[index].hash != census.passes[ordinal].hash) return false;
  }
  return true;
}

}  // namespace

void staticPass(const Facts& facts, Findings& findings) {
  if (!facts.page || facts.habits.passesWithFixedInputs.empty()) return;
  std::vector<EventId> passes;
  for (const frame::Event& event : facts.model.events()) {
    if (event.frame == 0 && facts.model.isRenderPass(event)) passes.push_back(event.id);
  }
  for (size_t ordinal = 0; ordinal < passes.size(); ++ordinal) {
    const EventId pass = passes[ordinal];
    const double ms = std::min(medianMs(facts.timing, pass), oneFrameMs(facts.model, facts.timing));
    if (!facts.habits.passesWithFixedInputs.contains(pass) ||
        shareOfFrame(facts.model, facts.timing, ms) < kLeastShareOfPass)
      continue;
    if (!keepsItsCommands(facts.page->recording.census, ordinal, passes.size())) continue;
    findings.push_back({.kind = "static-pass",
                        .evidence = {StaticPass{pass, ms}},
                        .event = pass,
                        .basis = Basis::Measured,
                        .savedMs = {{ms, 0, ms}},
                        .isCause = true});
  }
}

}  // namespace framescope::advise
