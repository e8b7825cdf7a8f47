#pragma once

#include "frame/experiments.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/model/model.hpp"
#include "webgl/rewrite/writer.hpp"

// An experiment is the whole frame with one thing changed, as a developer might change it in the page's source.
namespace framescope::webgl {

/// What experiments are made from.
struct Subject {
  struct Draw {
    EventId event = 0;
    EventId pass = 0;
    ObjectId program{};
    std::vector<SampledTexture> sampled;
    /// Whether the change is to be made for it.
    bool chosen = true;
  };

  /// `target` is that of a Change. The model and the scene must outlive it.
  Subject(const Model& frameModel, const Scene& frameScene, const std::set<EventId>& target, bool canReadBc);

  const glsl::Module& shaderOf(const Draw& draw, Stage stage) const;
  /// A label in quotes, or else other words for it.
  std::string nameOf(ObjectId resource) const;

  const Model& model;
  const Scene& scene;
  bool hasBc;
  std::vector<Draw> draws;
  /// The attachments of each pass.
  std::map<EventId, std::vector<ObjectId>> passes;
  std::map<ObjectId, FrameUse> used;
  /// The textures that a vertex shader reads.
  std::set<ObjectId> shapeGeometry;
};

struct Variant {
  Scene scene;
  /// What to time, where that is not `scene`.
  std::optional<Scene> timed;
  /// Of every draw, and of the passes that are changed themselves.
  std::map<EventId, Effect> effects;
};

// draws.cpp
Variant viewport1x1(const Subject& subject);
Variant blendOff(const Subject& subject);
Variant shaderFlat(const Subject& subject);
// targets.cpp
Variant resolutionHalf(const Subject& subject);
Variant msaaOff(const Subject& subject);
Variant msaa4x(const Subject& subject);
Variant targetNarrow(const Subject& subject);
// filtering.cpp
Variant withFiltering(const Subject& subject, Enum texels, Enum mips, uint32_t anisotropy = 1);
// textures.cpp
Variant mipmaps(const Subject& subject);
Variant withSmallerTextures(const Subject& subject, uint32_t halvings);
Variant texturesBc(const Subject& subject);
// tunings.cpp
Variant tuned(const Subject& subject, const Change& change);

/// Throws Error(BadInput) for a change that is not valid.
Variant applyChanges(const Model& model, const std::vector<Change>& changes, bool hasBc);

}  // namespace framescope::webgl
