#pragma once

#include "frame/backend.hpp"
#include "report/texture_picture.hpp"
#include "results/results.hpp"

// What a texture holds, how it came to, and what an experiment does to the frame's picture.
namespace framescope::query {

/// One slice of a texture at one moment.
struct ReadSlice {
  ReadSlice(frame::Backend& backend, const frame::Model& model, const frame::PixelPlace& place, frame::Moment moment)
      : texture(model.texture(place.texture)),
        stencil(place.aspect == "stencil-only"),
        slice(backend.readSlice(model, place, moment)) {}

  /// With the channels and range to show at first.
  results::TextureSummary summary() const;
  results::Numbers valueAt(uint32_t x, uint32_t y) const;

  const frame::Texture& texture;
  bool stencil;
  frame::TextureSlice slice;
  report::TexelSummary extremes = report::summariseTexels(slice);
};

results::PixelHistory historyOf(frame::Backend& backend, const frame::Model& model, const frame::PixelPlace& place,
                                frame::Moment moment);

/// Two 16-bit counts for each pixel: the fragments there, and those of them that pass the depth and stencil tests, or
/// all ones where that is not known. A fragment that covers only some samples counts as one.
Bytes coverageOf(frame::Backend& backend, const frame::Model& model, EventId event, bool overdraw);

struct VariantPictures {
  Bytes baselinePng;
  Bytes variantPng;
  results::PictureChange change;
};

VariantPictures picturesOfChange(frame::Backend& backend, const frame::Model& model, const frame::Change& change);
/// The edit must have been measured, which shows that its loops end.
VariantPictures picturesOfEdit(frame::Backend& backend, const frame::Model& model, const frame::Revision& revision);

}  // namespace framescope::query
