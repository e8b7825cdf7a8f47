#include "query/pictures.hpp"

#include <algorithm>
#include <cmath>

#include "advise/invisible_draw.hpp"
#include "report/figures.hpp"

namespace framescope::query {
namespace {

results::Numbers channelsOf(const frame::Texture& texture, const frame::Texel& texel) {
  return {{texel.begin(), texel.begin() + texture.format->channels}};
}

}  // namespace

results::TextureSummary ReadSlice::summary() const {
  const auto [black, white] = naturalRange(texture, stencil, extremes);
  return {{slice.width(), slice.height(), extremes.notFinite, channelsOf(texture, extremes.least),
           channelsOf(texture, extremes.most)},
          std::string("rgba", slice.channels()),
          report::naturalChannels(texture),
          black,
          white};
}

results::Numbers ReadSlice::valueAt(uint32_t x, uint32_t y) const { return channelsOf(texture, slice.at(x, y)); }

results::PixelHistory historyOf(frame::Backend& backend, const frame::Model& model, const frame::PixelPlace& place,
                                frame::Moment moment) {
  constexpr const char* kKinds[] = {"pass start", "pass end", "work", "copy", "upload"};
  const frame::Texture& texture = model.texture(place.texture);
  const frame::PixelHistory history = backend.pixelHistory(model, place, moment);
  results::PixelHistory result{.leftOut = history.leftOut};
  for (const frame::PixelStep& step : history.steps) {
    result.steps.push_back({kKinds[static_cast<int>(step.kind)], step.event, step.changed,
                            step.before ? std::optional(channelsOf(texture, *step.before)) : std::nullopt,
                            channelsOf(texture, step.after)});
  }
  // Each takes replays of its own, and the last are of most interest.
  constexpr size_t kMostExplained = 24;
  size_t explained = 0;
  for (auto step = result.steps.rbegin(); step != result.steps.rend() && explained < kMostExplained; ++step) {
    if (step->changed || !step->event || model.event(step->event).kind != frame::EventKind::Draw) continue;
    const auto debugger = backend.debugger(model, model.event(step->event));
    const std::optional<frame::Gate> gate = debugger->closedGate(frame::Pixel{place.x, place.y});
    const bool isMasked = !texture.format->depthOrStencil() && !debugger->rasterFacts().masking.empty();
    // A draw that writes the texture as storage need have no fragment there.
    if (gate != frame::Gate::Geometry) step->rejected = gate ? advise::wordFor(*gate) : isMasked ? "masked" : "";
    ++explained;
  }
  return result;
}

Bytes coverageOf(frame::Backend& backend, const frame::Model& model, EventId event, bool overdraw) {
  const auto [slice, tested] = backend.countFragments(model, event, overdraw);
  std::vector<uint16_t> counts;
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y);
      counts.push_back(static_cast<uint16_t>(std::ceil(texel[0])));
      counts.push_back(tested ? static_cast<uint16_t>(std::ceil(texel[1])) : UINT16_MAX);
    }
  }
  return {bytesOf(counts).begin(), bytesOf(counts).end()};
}

VariantPictures picturesOfChange(frame::Backend& backend, const frame::Model& model, const frame::Change& change) {
  const auto plain = backend.hold(model);
  const auto bench = backend.openWorkbench(model);
  const auto variant = bench->apply({change});
  if (std::ranges::none_of(variant->effects(), [](const auto& entry) { return entry.second.applies; }))
    throw inputError("{} finds nothing to change in this frame", change.kind);
  const std::optional<Image>& baseline = bench->picture();
  if (!baseline) throw inputError("the frame draws no colour, so there is no picture");
  const frame::VariantLook look = variant->look();
  if (!look.picture || !look.change) throw inputError("{} has no picture: {}", change.kind, look.unseen);
  return {encodePng(*baseline), encodePng(*look.picture), report::resultOf(*look.change)};
}

VariantPictures picturesOfEdit(frame::Backend& backend, const frame::Model& model, const frame::Revision& revision) {
  const auto plain = backend.hold(model);
  const auto bench = backend.openWorkbench(model);
  const std::vector<Image> before = bench->applyWhole({})->outputs({}, {}).pictures;
  if (before.empty()) throw inputError("the frame draws no colour, so there is no picture");
  const Image after = bench->applyWhole({revision.change})->outputs({}, {}).pictures.at(0);
  return {encodePng(before[0]), encodePng(after), report::resultOf(frame::comparePictures(before[0], after))};
}

}  // namespace framescope::query
