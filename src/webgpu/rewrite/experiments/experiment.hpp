#pragma once

#include <memory>
#include <set>
#include <span>

#include "frame/experiments.hpp"
#include "webgpu/model/texture_uses.hpp"

// An experiment is the whole frame with one thing changed, as a developer might change it in the page's source.
namespace framescope::webgpu {

struct Variant;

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
  /// By experiment, those that are still in use. Some take seconds to make.
  std::map<std::string, std::weak_ptr<const Variant>> variants;
};

struct Variant {
  CallStream stream;
  /// What to time, where that is not `stream`.
  std::optional<CallStream> timed;
  /// Of every draw, and of the passes that are changed themselves.
  std::map<EventId, Effect> effects;
};

/// Each is defined beside its function, and has a line in list.inc.
struct Recipe : Experiment {
  Variant (*apply)(Subject&);
};

/// In the order in which they are shown.
std::span<const Recipe> recipes();
std::span<const Experiment> experiments();

}  // namespace framescope::webgpu
