#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "webgpu/model/ids.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// Changes a copy of a model's stream. The model's indices into the frame stay true until finish().
class StreamEditor {
 public:
  explicit StreamEditor(const Model& model);

  const Model& model() const { return model_; }
  IdSource& ids() { return ids_; }
  Calls& setup() { return stream_.setup; }
  /// Makes an object that lasts.
  ObjectId make(const auto& descriptor, ObjectId self = ObjectId::None) { return ids_.make(setup(), descriptor, self); }
  /// Of one of the model's lasting objects. It is good until the next object is made.
  template <typename Descriptor>
  typename Descriptor::Edit descriptor(ObjectId id) {
    return typename Descriptor::Edit(setup()[setupIndices_.at(id)]);
  }
  /// Calls `edit` with the descriptor of each of a texture's views.
  void editViews(ObjectId texture, const std::function<void(gpu::TextureView::Edit)>& edit);
  /// Drops the contents that the model has for a resource.
  void dropContents(ObjectId resource) { emptied_.insert(resource); }

  Call& call(uint32_t index) { return stream_.frame[index]; }
  Calls& before(uint32_t index) { return before_[index]; }
  Calls& after(uint32_t index) { return after_[index]; }
  void remove(uint32_t index) { removed_.insert(index); }

  /// A pipeline like one of the model's, or that very one if the descriptor is its own.
  ObjectId pipelineLike(ObjectId pipeline, gpu::Pipeline descriptor);
  /// The layout that a pipeline with an automatic layout has for a group.
  ObjectId automaticLayout(ObjectId pipeline, uint32_t group);
  /// The pipeline whose automatic layout a bind group was made for, or None.
  ObjectId ownerOf(ObjectId bindGroup) const;
  /// The calls that make `pipeline` stand in for a draw's own, with the bind groups that it then needs.
  Calls switchTo(const Event& draw, ObjectId pipeline);
  /// Gives one pass changed pipelines. Other passes that share them keep theirs.
  void editPipelines(const Event& pass, const std::function<void(gpu::Pipeline::Edit, ObjectId pipeline)>& edit);

  CallStream finish();

 private:
  ObjectId groupFor(ObjectId bindGroup, ObjectId pipeline);

  const Model& model_;
  CallStream stream_;
  IdSource ids_;
  std::unordered_map<ObjectId, size_t> setupIndices_;
  std::unordered_multimap<ObjectId, ObjectId> views_;
  std::set<ObjectId> emptied_;
  std::map<uint32_t, Calls> before_, after_;
  std::set<uint32_t> removed_;
  std::unordered_map<ObjectId, std::vector<std::pair<Value, ObjectId>>> pipelines_;
  std::map<std::pair<ObjectId, uint32_t>, ObjectId> layouts_;
  std::map<std::pair<ObjectId, ObjectId>, ObjectId> groups_;
};

}  // namespace framescope::webgpu
