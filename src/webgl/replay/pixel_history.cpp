#include "webgl/model/draw.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

constexpr double kWorkOfReading = 50;

/// Nothing unless the call may change that level and layer. A draw that only tests against it counts too.
std::optional<Access> accessTo(const State& state, const Call& call, const PixelPlace& place) {
  for (const Access& access : accessesOf(state, call)) {
    const bool isElsewhere =
        access.use == Use::Attachment && (access.level != place.mipLevel || access.layer != place.layer);
    const bool concerns = access.writes || access.use == Use::Attachment;
    if (access.resource == place.texture && access.aspects & aspectBit(place.aspect) && concerns && !isElsewhere)
      return access;
  }
  return std::nullopt;
}

bool hasTexel(const State& state, const PixelPlace& place) {
  const Level* level = state.surface(place.texture).find(place.mipLevel, place.layer);
  return level && place.x < level->size.width && place.y < level->size.height;
}

std::set<EventId> drawsOnTexel(Session& session, const Scene& scene, const PixelPlace& place) {
  Tallies tallies;
  std::vector<EventId> tried;
  Scene probing = rewritten(scene, [&](Writer& out, const Call& call) {
    if (isDraw(call.op) && accessTo(out.state(), call, place) && hasTexel(out.state(), place)) {
      const Tally tally = tallies.of(out, Tallies::Kind::Fragments);
      const int64_t x = place.x, y = int64_t{framebufferSize(out.state(), out.context).height} - 1 - place.y;
      if (tried.empty()) clearTally(out, tally);
      out.aside([&] {
        out.gl(Op::glDisable, {GL_CULL_FACE});
        out.gl(Op::glEnable, {GL_SCISSOR_TEST});
        out.gl(Op::glScissor, {x, y, 1, 1});
        tallyFragments(out, call, tally);
      });
      out.add(readImageStep(out.state(), tally.textures[0], {.origin = {place.x, place.y}}, true));
      tried.push_back(call.event);
    }
    out.add(call);
  });
  // The tally only grows.
  std::set<EventId> draws;
  double before = 0;
  auto draw = tried.begin();
  session.prepare(std::move(probing), kWorkOfReading).run([&](const Bytes& read) {
    const double count = Totals::from(read).sum[0];
    if (std::exchange(before, count) != count) draws.insert(*draw);
    ++draw;
  });
  return draws;
}

}  // namespace

// Two replays: one finds the draws that fall on the texel, and one reads it after each of them.
PixelHistory Backend::pixelHistory(const frame::Model& any, const PixelPlace& place, Moment moment) {
  const Model& model = Model::of(any);
  if (model.texture(place.texture).format->compressed())
    throw inputError("nothing can draw to a compressed texture, so it has no history");
  const Scene scene = cutAfter(model.scene(), moment.calls(model));
  const std::set<EventId> covering = drawsOnTexel(session_, scene, place);
  std::set<EventId> watched = covering;
  PixelHistory history;
  for (; watched.size() > kMostWatchedWork; ++history.leftOut) watched.erase(watched.begin());

  const TextureRegion region{place.mipLevel, place.aspect, {place.x, place.y, place.layer}};
  std::vector<WatchedStep> steps;
  std::vector<bool> hasBefore;
  EventId pass = 0;
  Scene reading = rewritten(scene, [&](Writer& out, const Call& call) {
    using enum WatchedStep::Kind;
    if (call.op == Op::glBeginPass) pass = call.event;
    const std::optional<Access> access = accessTo(out.state(), call, place);
    if (!access || (isDraw(call.op) && !watched.contains(call.event))) return out.add(call);
    // What a frame replaces first need not be in the capture.
    const bool readsBefore = hasTexel(out.state(), place) && (!access->replaces || !steps.empty());
    if (readsBefore) out.add(readImageStep(out.state(), place.texture, region));
    out.add(call);
    if (!hasTexel(out.state(), place))
      throw inputError("the texture is resized during the frame, and then lacks that texel. Ask for an earlier event");
    out.add(readImageStep(out.state(), place.texture, region));
    steps.push_back({isDraw(call.op)    ? Work
                     : isClear(call.op) ? PassStart
                     : call.event       ? Copy
                                        : Upload,
                     isClear(call.op) ? pass : call.event});
    hasBefore.push_back(readsBefore);
  });
  if (steps.empty()) return history;
  const Texture stored = storedTexture(stateAfter(scene), place.texture, region);
  const std::vector<Bytes> reads = session_.prepare(std::move(reading), kWorkOfReading).run();
  const auto decode = [&](const Bytes& texel) {
    return decodeTexel(*stored.format, TexelLayout::of(stored, region), texel.data());
  };
  auto read = reads.begin();
  for (size_t index = 0; index < steps.size(); ++index) {
    const Bytes *before = hasBefore[index] ? &*read++ : nullptr, &after = *read++;
    const PixelStep step{steps[index], before ? std::optional(decode(*before)) : std::nullopt, decode(after),
                         !before || *before != after};
    if (step.changed || step.kind == WatchedStep::Kind::PassStart || covering.contains(step.event))
      history.steps.push_back(step);
  }
  return history;
}

}  // namespace framescope::webgl
