#pragma once

#include <map>
#include <unordered_map>

#include "frame/event.hpp"
#include "frame/resources.hpp"

namespace framescope::frame {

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

/// The objects and events of a flat stream (see flatten.hpp), which must outlive the model and stay unchanged.
/// Look-ups of what is not there throw Error(BadInput), except for those named find.
class Model {
 public:
  explicit Model(const CallStream& stream);
  explicit Model(CallStream&&) = delete;

  const CallStream& stream() const { return stream_; }

  /// The call that made an object, in either section.
  const Call* findCreation(ObjectId id) const;
  const Call& creation(ObjectId id) const;
  const Value& descriptor(ObjectId id) const { return creation(id).arg(0); }
  /// Empty if there is none, or no such object.
  std::string_view label(ObjectId id) const;
  /// For messages: "texture 'shadow map'", "the canvas" or "buffer 12".
  std::string nameOfResource(ObjectId id) const;

  const std::map<ObjectId, Buffer>& buffers() const { return buffers_; }
  const std::map<ObjectId, Texture>& textures() const { return textures_; }
  const Buffer* findBuffer(ObjectId id) const;
  const Texture* findTexture(ObjectId id) const;
  const Buffer& buffer(ObjectId id) const;
  const Texture& texture(ObjectId id) const;
  View view(ObjectId id) const;
  /// The buffer or texture itself, the texture of a view, or None.
  ObjectId resourceBehind(ObjectId id) const;
  /// The `contents` steps that fill a resource before the frame. What they leave out is zero.
  const std::vector<const Call*>& contents(ObjectId id) const;

  uint32_t frames() const { return frames_; }
  /// What to divide a total by, for one frame's part of it. A stream with no end of frame counts as one.
  uint32_t framesOrOne() const { return frames_ > 0 ? frames_ : 1; }
  /// The canvas textures of the last frame that had any, largest first.
  const std::vector<ObjectId>& presented() const { return presented_; }

  const std::vector<Event>& events() const { return events_; }
  const Event* findEvent(EventId id) const;
  const Event& event(EventId id) const;
  const Call& call(const Event& event) const { return stream_.frame[event.call]; }
  /// The last call of this kind that is in force at a draw or dispatch; `slot` tells bind groups or vertex buffers
  /// apart.
  const Call* stateCall(const Event& event, Op op, std::optional<uint32_t> slot = {}) const;
  /// None for an event that is no draw or dispatch.
  ObjectId pipeline(const Event& event) const;
  /// The entries of the bind groups that are set at a draw or dispatch, and that its pipeline's layout may use.
  std::vector<Binding> bindings(const Event& event) const;
  /// The entries of one setBindGroup call.
  std::vector<Binding> bindings(const Call& setBindGroup) const;

 private:
  const CallStream& stream_;
  std::unordered_map<ObjectId, const Call*> creations_;
  std::unordered_map<ObjectId, std::vector<const Call*>> contents_;
  std::map<ObjectId, Buffer> buffers_;
  std::map<ObjectId, Texture> textures_;
  std::vector<Event> events_;
  std::unordered_map<EventId, uint32_t> eventPositions_;
  std::vector<ObjectId> presented_;
  uint32_t frames_ = 0;
};

}  // namespace framescope::frame
