#include "optimize/frame_changes/proposer.hpp"

#include "frame/sources.hpp"

namespace framescope::optimize {

Proposer::Proposer(const Profile& given) : profile(given), model(given.model) {
  std::map<EventId, ObjectId> targets;
  const frame::ResourceUses uses = profile.capture.resourceUses();
  for (const auto& [id, texture] : model.textures()) {
    for (const frame::ResourceUse& use : uses.of(id)) {
      const bool isBetter = !targets.contains(use.event) || (!texture.format->depthOrStencil() && texture.samples == 1);
      if ((use.use == frame::Use::Attachment || use.use == frame::Use::Resolve) && isBetter) targets[use.event] = id;
    }
  }
  std::map<ObjectId, DrawGroup> pipelines, textures;
  std::map<EventId, DrawGroup> passes;
  for (const frame::Event& draw : model.events()) {
    if (draw.kind != frame::EventKind::Draw || !profile.isWorthChanging(draw) || !targets.contains(draw.pass)) continue;
    const ObjectId target = targets.at(draw.pass);
    for (DrawGroup* group : {&pipelines[model.pipeline(draw)], &passes[draw.pass], &textures[target]}) {
      if (!group->draw)
        *group = {.draw = &draw,
                  .pass = &model.event(draw.pass),
                  .target = model.nameOfResource(target),
                  .isShown = model.texture(target).canvas || target == model.finalTarget()};
      group->draws.insert(draw.id);
      group->passes.insert(draw.pass);
      group->share += profile.shareOf(draw);
    }
  }
  for (const auto& [id, group] : pipelines) byPipeline.push_back(group);
  for (const auto& [id, group] : passes) byPass.push_back(group);
  for (const auto& [id, group] : textures) byTarget.push_back(group);
}

Candidate& Proposer::propose(const DrawGroup& group, frame::Change change, double gain, std::string where,
                             std::string text) {
  Candidate& candidate = found.emplace_back(Candidate{change.kind, std::min(group.share, 1.0) * gain});
  candidate.options.push_back({.text = std::move(text), .change = std::move(change)});
  candidate.where = std::move(where);
  candidate.source = frame::sourceOf(model.placeOf(*group.draw));
  return candidate;
}

std::string Proposer::inThree(const char* setting) const {
  return model.origins().engine == "three.js" ? fmt::format(" In three.js, {}.", setting) : "";
}

std::vector<Candidate> frameCandidates(const Profile& profile) {
  Proposer proposer(profile);
#define FRAMESCOPE_FRAME_CHANGE(name) name(proposer);
#include "optimize/frame_changes/list.inc"
#undef FRAMESCOPE_FRAME_CHANGE
  std::erase_if(proposer.found, [](const Candidate& each) { return each.promise < kLeastGain; });
  return std::move(proposer.found);
}

}  // namespace framescope::optimize
