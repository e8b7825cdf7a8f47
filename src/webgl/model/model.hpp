#pragma once

#include "frame/model.hpp"
#include "webgl/model/access.hpp"
#include "webgl/model/shaders.hpp"

namespace framescope::webgl {

/// What was found of an event on the way through the frame.
struct EventFacts {
  ObjectId program{};
  /// A pass has those of its attachments, from all its clears and draws.
  std::vector<Access> accesses;
  /// Of a pass.
  Framebuffer framebuffer;
};

/// What a Model is made from. It must outlive the model.
struct FlatCapture {
  explicit FlatCapture(const CallStream& captured);

  Scene scene;
  /// The capture's set-up, and the scene's frame.
  CallStream stream;
};

class Model final : public frame::Model {
 public:
  explicit Model(const FlatCapture& flat);
  /// Throws Error(BadInput) if it is another API's.
  static const Model& of(const frame::Model& any);

  const Scene& scene() const { return scene_; }
  /// After the frame.
  const State& end() const { return end_; }
  const EventFacts& factsOf(const Event& event) const { return facts_.at(event.id - 1); }
  const Program& programOf(const Event& draw) const;
  const ShaderCache& shaders() const { return shaders_; }
  const ResourceUses& uses() const { return uses_; }
  /// Calls `use` with the state after so many calls. Asking in rising order is quick.
  void withState(uint32_t calls, const std::function<void(const State&)>& use) const;

  std::string_view label(ObjectId id) const override;
  std::string nameOfResource(ObjectId id) const override;
  std::string_view labelOf(const Event& event) const override;
  std::string nameOf(const Event& event) const override;
  std::string detailOf(const Event& event) const override;
  bool isRenderPass(const Event& event) const override { return event.kind == EventKind::Pass; }
  ObjectId pipeline(const Event& event) const override { return factsOf(event).program; }
  std::vector<EventTraits> traits() const override;
  size_t submits() const override { return framesOrOne(); }
  ObjectId finalTarget() const override;
  /// WebGL 1 cannot copy depth, so nothing is repeated.
  uint64_t bytesPutBack(const Event&) const override { return UINT64_MAX / 2; }
  void checkContentsKnown(ObjectId resource, Moment moment) const override;
  Bytes uploadedBytes(const Buffer& buffer, Moment moment) const override;
  std::vector<StageCode> stagesOf(const Event& event) const override;
  std::shared_ptr<const shader::outline::Program> outlineOf(const StageCode& code) const override;
  Revision revise(const Event& event, const std::string& source, const std::string& name,
                  std::optional<Stage> stage) const override;
  std::span<const Experiment> experiments() const override;

 private:
  void note(const Call& call, const State& state, uint32_t index, const Event*& pass);
  void addResources();

  const Scene& scene_;
  State end_;
  std::vector<EventFacts> facts_;
  ResourceUses uses_;
  ShaderCache shaders_;
  mutable std::mutex cursorMutex_;
  mutable State cursor_;
  mutable uint32_t cursorCalls_ = UINT32_MAX;
};

/// As the rest of the program knows textures. It must have a level.
Texture textureOf(const State& state, ObjectId id);

}  // namespace framescope::webgl
