#include "measure/object_costs.hpp"

#include <algorithm>

#include "timeline/samples.hpp"

namespace framescope::measure {
namespace {

std::vector<SubjectCost> summed(std::vector<SubjectCost> parts, SummedBy by) {
  std::ranges::stable_sort(parts, std::greater(), &SubjectCost::ms);
  std::vector<SubjectCost> sums;
  std::map<uint32_t, size_t> positions;
  for (const SubjectCost& part : parts) {
    const uint32_t id = by == SummedBy::Object ? part.subject->objectId : part.subject->materialId;
    if (id == 0) continue;
    const auto [position, isNew] = positions.try_emplace(id, sums.size());
    if (isNew) sums.push_back({part.subject, part.place, part.event});
    SubjectCost& sum = sums[position->second];
    sum.draws += part.draws;
    sum.ms += part.ms;
    sum.msByRole[part.subject->role] += part.ms;
  }
  std::ranges::stable_sort(sums, std::greater(), &SubjectCost::ms);
  return sums;
}

}  // namespace

std::vector<SubjectCost> subjectCosts(const frame::Model& model, const Timing& timing, SummedBy by) {
  std::vector<SubjectCost> parts;
  const double frames = model.framesOrOne();
  for (const frame::Event& event : model.events()) {
    if (!event.isWork() || timing.repeats == 0) continue;
    const double ms = medianMs(timing, event.id) / frames;
    if (const capture::Subject* subject = model.subjectOf(event))
      parts.push_back({subject, model.placeOf(event), event.id, 1 / frames, ms});
  }
  std::vector<SubjectCost> sums = summed(std::move(parts), by);
  // Each draw's time holds the cost of its own timestamps, so many can add up to more than the frame.
  for (SubjectCost& sum : sums) sum.ms = timing.frameMs ? std::min(sum.ms, oneFrameMs(model, timing)) : sum.ms;
  return sums;
}

std::vector<SubjectCost> subjectCosts(const timeline::Page& page, SummedBy by) {
  const timeline::Census& census = page.recording.census;
  double timedMs = 0;
  for (const timeline::DrawGroup& group : census.groups) timedMs += page.perCensusFrame(group.gpuMs);
  if (timedMs == 0 || !page.usual.gpuMs) return {};
  // The census slows the page, so only its proportions carry over.
  const double scale = std::min(1.0, *page.usual.gpuMs / timedMs);
  std::vector<SubjectCost> parts;
  for (const timeline::SubjectTally& tally : census.subjects) {
    parts.push_back({&tally.subject, placeOfSubject(page.recording, tally), 0, page.perCensusFrame(tally.draws),
                     scale * page.perCensusFrame(tally.gpuMs)});
  }
  return summed(std::move(parts), by);
}

}  // namespace framescope::measure
