#pragma once

#include "frame/model.hpp"
#include "webgpu/model/descriptors.hpp"
#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

/// One entry of a bind group, as a draw or dispatch sees it.
struct Binding {
  uint32_t group = 0;
  uint32_t binding = 0;
  ObjectId bindGroup{};
  /// The buffer, view, sampler or external texture.
  ObjectId object{};
  /// The buffer or texture behind it, or None.
  ObjectId resource{};
  /// Of a buffer. The offset includes the dynamic one.
  uint64_t offset = 0;
  uint64_t size = 0;
  /// By the layout; for an automatic layout, by whether the resource has storage usage.
  bool mayWrite = false;
};

/// The objects and events of a flat stream (see flatten.hpp).
class Model final : public frame::Model {
 public:
  explicit Model(const CallStream& stream);
  explicit Model(CallStream&&) = delete;
  /// Throws if it is another API's.
  static const Model& of(const frame::Model& any);

  std::string_view label(ObjectId id) const override;
  std::string nameOfResource(ObjectId id) const override;
  std::string_view labelOf(const Event& event) const override;
  std::string nameOf(const Event& event) const override;
  std::string detailOf(const Event& event) const override;
  bool isRenderPass(const Event& event) const override { return call(event).op == Op::beginRenderPass; }
  ObjectId pipeline(const Event& event) const override;
  std::vector<EventTraits> traits() const override;
  size_t submits() const override;
  ObjectId finalTarget() const override;
  uint64_t bytesPutBack(const Event& event) const override;
  void checkContentsKnown(ObjectId resource, Moment moment) const override;
  Bytes uploadedBytes(const Buffer& buffer, Moment moment) const override;
  std::vector<StageCode> stagesOf(const Event& event) const override;
  std::shared_ptr<const shader::outline::Program> outlineOf(const StageCode& code) const override;
  Revision revise(const Event& event, const std::string& source, const std::string& name,
                  std::optional<Stage> stage) const override;
  std::span<const Experiment> experiments() const override;

  /// The call that made an object, in either section.
  const Call* findCreation(ObjectId id) const;
  const Call& creation(ObjectId id) const;
  const Value& descriptor(ObjectId id) const { return creation(id).arg(0); }
  template <typename Descriptor>
  Descriptor descriptor(ObjectId id) const {
    return Descriptor(creation(id));
  }
  template <typename Descriptor>
  Descriptor descriptor(gpu::Id<Descriptor> named) const {
    return Descriptor(creation(named));
  }
  /// The descriptor of a draw's or dispatch's pipeline.
  gpu::Pipeline pipelineOf(const Event& event) const { return descriptor<gpu::Pipeline>(pipeline(event)); }
  View view(ObjectId id) const;
  /// The buffer or texture itself, the texture of a view, or None.
  ObjectId resourceBehind(ObjectId id) const;

  /// The last call of this kind that is in force at a draw or dispatch; `slot` tells bind groups or vertex buffers
  /// apart.
  const Call* stateCall(const Event& event, Op op, std::optional<uint32_t> slot = {}) const;
  /// The entries of the bind groups that are set at a draw or dispatch, and that its pipeline's layout may use.
  std::vector<Binding> bindings(const Event& event) const;
  /// The entries of one setBindGroup call.
  std::vector<Binding> bindings(const Call& setBindGroup) const;

 private:
  std::unordered_map<ObjectId, const Call*> creations_;
};

}  // namespace framescope::webgpu
