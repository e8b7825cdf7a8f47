#include <algorithm>

#include "webgpu/model/access.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/rewrite/coverage.hpp"
#include "webgpu/rewrite/moment.hpp"
#include "webgpu/rewrite/watch_region.hpp"

namespace framescope::webgpu {
namespace {

std::set<EventId> drawsOnPixel(Session& session, const Model& model, const PixelPlace& place) {
  const std::vector<EventId> passes = passesDrawingTo(model, place.texture, place.mipLevel, place.layer);
  PixelProbe probe = probePixel(model, passes, place.x, place.y);
  std::set<EventId> draws;
  if (probe.draws.empty()) return draws;
  auto draw = probe.draws.begin();
  session.prepare(std::move(probe.stream)).run([&](const Bytes& counts) {
    for (size_t byte = 0; byte < counts.size(); ++byte) {
      if (counts[byte] != 0) draws.insert(draw[byte / 8]);
    }
    draw += counts.size() / 8;
  });
  return draws;
}

bool clearsTexture(const Model& model, EventId pass, ObjectId texture) {
  return std::ranges::any_of(attachmentsOf(model, model.event(pass)), [&](const Attachment& each) {
    return !each.loads && (each.view.texture == texture || (each.resolve && each.resolve->texture == texture));
  });
}

}  // namespace

// Two replays: one finds the draws that fall on the pixel, and one reads it around each of them.
PixelHistory Backend::pixelHistory(const frame::Model& whole, const PixelPlace& place, Moment moment) {
  const CallStream stream = streamAt(Model::of(whole), moment, place.texture);
  const Model model(stream);
  const Texture& texture = model.texture(place.texture);
  if (texture.format->compressed()) throw inputError("nothing can draw to a compressed texture, so it has no history");
  const std::set<EventId> covering = drawsOnPixel(session_, model, place);
  std::set<EventId> work = covering;
  const ResourceUses uses = usesIn(model);
  for (const ResourceUse& use : uses.of(texture.id)) {
    if (use.writes && use.use == Use::Binding) work.insert(use.event);
  }
  PixelHistory history;
  for (; work.size() > kMostWatchedWork; ++history.leftOut) work.erase(work.begin());

  // Depth and stencil are copied only in whole rows.
  const bool wholeRow = texture.format->depthOrStencil();
  const TextureRegion region{place.mipLevel,
                             place.aspect,
                             {wholeRow ? 0 : place.x, place.y, place.layer},
                             {wholeRow ? texture.mipSize(place.mipLevel).width : 1}};
  const TexelLayout layout = TexelLayout::of(texture, region);
  WatchedStream watched = watchRegion(model, texture.id, region, work);
  std::vector<Bytes> texels;
  session_.prepare(std::move(watched.stream)).run([&](const Bytes& row) {
    const auto start = row.begin() + (place.x - region.origin.x) * layout.blockBytes;
    texels.emplace_back(start, start + layout.blockBytes);
  });

  const auto decode = [&](const Bytes& texel) {
    return meanTexel(*texture.format, layout, texture.samples, texel.data());
  };
  const bool startsUnknown = resourcesUsed(model)[texture.id].replacedFirst && model.contents(texture.id).empty();
  for (size_t index = 0; index < watched.steps.size(); ++index) {
    const Bytes &before = texels.at(2 * index), &after = texels.at(2 * index + 1);
    PixelStep step{watched.steps[index], decode(before), decode(after), before != after};
    if (index == 0 && startsUnknown) step = {watched.steps[0], std::nullopt, step.after, true};
    const bool amongLeftOut = history.leftOut > 0 && step.event < *work.begin();
    const bool clears = step.kind == WatchedStep::Kind::PassStart && clearsTexture(model, step.event, texture.id);
    if (!amongLeftOut && (step.changed || clears || work.contains(step.event))) history.steps.push_back(step);
  }
  return history;
}

}  // namespace framescope::webgpu
