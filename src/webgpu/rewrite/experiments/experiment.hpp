#pragma once

#include <set>
#include <span>

#include "webgpu/model/texture_uses.hpp"

// An experiment is the whole frame with one thing changed, as a developer might change it in the page's source.
namespace framescope::webgpu {

/// What experiments are made from. The model must outlive it.
struct Subject {
  Subject(const Model& frameModel, bool canReadBc)
      : model(frameModel), shaders(model), textures(textureUses(model, shaders)), hasBc(canReadBc) {}

  /// Pointers into the model.
  std::vector<const Event*> renderPasses() const;
  std::vector<const Event*> draws() const;
  /// A texture's label in quotes, or else other words for it.
  std::string nameOf(ObjectId resource) const;

  const Model& model;
  ShaderUses shaders;
  std::map<ObjectId, TextureUse> textures;
  bool hasBc;
  /// Where not empty, an experiment on render targets changes only these, and those that must change with them.
  std::set<ObjectId> onlyTargets;
};

/// What an experiment did to a draw or a pass.
struct Effect {
  bool applies = false;
  /// If it applies, what was changed, such as "'grass'", where that needs saying. If not, why not.
  std::string text;

  static Effect on(std::string what = {}) { return {true, std::move(what)}; }
  static Effect skipped(std::string reason) { return {false, std::move(reason)}; }
};

struct Variant {
  CallStream stream;
  /// What to time, where that is not `stream`.
  std::optional<CallStream> timed;
  /// Of every draw, and of the passes that are changed themselves.
  std::map<EventId, Effect> effects;
};

/// Which cost an experiment takes away, or adds to.
enum class Probes { Rasterisation, Resolution, Bandwidth, Textures, Shading };

struct Experiment {
  std::string_view name;
  Probes probes;
  /// The change in words, with {} for what it was made to. Empty for one that only diagnoses.
  std::string_view advice;
  Variant (*apply)(Subject&);
};

/// In the order in which they are shown.
std::span<const Experiment> experiments();

Variant viewport1x1(Subject& subject);
Variant resolutionHalf(Subject& subject);
Variant msaaOff(Subject& subject);
Variant msaa4x(Subject& subject);
Variant targetNarrow(Subject& subject);
Variant filterPoint(Subject& subject);
Variant filterBilinear(Subject& subject);
Variant filterTrilinear(Subject& subject);
Variant filterAnisotropic(Subject& subject);
Variant mipmaps(Subject& subject);
Variant texturesHalf(Subject& subject);
Variant texturesQuarter(Subject& subject);
Variant texturesBc(Subject& subject);
Variant blendOff(Subject& subject);
Variant shaderFlat(Subject& subject);

/// "'a'", "'a' and 'b'", or "'a', 'b' and 3 more".
std::string listOfNames(const std::vector<std::string>& names);

}  // namespace framescope::webgpu
