#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "capture/origins.hpp"
#include "frame/event.hpp"
#include "frame/resources.hpp"
#include "frame/revision.hpp"

namespace framescope::shader::outline {
struct Program;
}

namespace framescope::frame {

/// What tells an event from others, for finding it again in another capture. Each text is compared as a whole.
struct EventTraits {
  EventId event = 0;
  std::string kind, name, shaders, size, data;
  /// Whether the page chose its name.
  bool labelled = false;
  /// Of a pass, its draws or dispatches.
  std::vector<EventTraits> work;
};

class Model;

/// A point in the frame.
struct Moment {
  /// 0 for the end of the capture.
  EventId event = 0;
  bool before = false;

  /// How many of the frame's calls have been made by then.
  uint32_t calls(const Model& model) const;
};

/// The events and resources of a call stream of any API, and all that can be told of them without a GPU. The stream
/// must outlive the model and stay unchanged. Look-ups of what is not there throw Error(BadInput), except for those
/// named find. Names hold the page's labels, so they must be made printable before they reach a terminal.
class Model {
 public:
  virtual ~Model() = default;

  const CallStream& stream() const { return stream_; }

  const std::vector<Event>& events() const { return events_; }
  std::vector<EventId> draws() const;
  const Event* findEvent(EventId id) const;
  const Event& event(EventId id) const;
  const Call& call(const Event& event) const { return stream_.frame[event.call]; }

  uint32_t frames() const { return frames_; }
  /// What to divide a total by, for one frame's part of it. A stream with no end of frame counts as one.
  uint32_t framesOrOne() const { return frames_ > 0 ? frames_ : 1; }
  /// The canvas textures of the last frame that had any, largest first.
  const std::vector<ObjectId>& presented() const { return presented_; }

  const std::map<ObjectId, Buffer>& buffers() const { return buffers_; }
  const std::map<ObjectId, Texture>& textures() const { return textures_; }
  const Buffer* findBuffer(ObjectId id) const;
  const Texture* findTexture(ObjectId id) const;
  const Buffer& buffer(ObjectId id) const;
  const Texture& texture(ObjectId id) const;
  /// The `contents` steps that fill a resource before the frame. What they leave out is zero.
  const std::vector<const Call*>& contents(ObjectId id) const;

  /// They must outlive the model. One of a rewritten stream has none.
  void setOrigins(const capture::Origins& origins);
  const capture::Origins& origins() const { return *origins_; }
  /// What an engine was drawing, and the page's own line behind an event or an object. Null where that is unknown.
  const capture::Subject* subjectOf(const Event& event) const;
  const capture::StackFrame* placeOf(const Event& event) const;
  const capture::StackFrame* placeOf(ObjectId id) const;

  /// Empty if there is none, or no such object.
  virtual std::string_view label(ObjectId id) const = 0;
  /// For messages: "texture 'shadow map'", "the canvas" or "buffer 12".
  virtual std::string nameOfResource(ObjectId id) const = 0;
  /// A pass's or debug group's label, exactly as the page gave it; empty for other events.
  virtual std::string_view labelOf(const Event& event) const = 0;
  /// What to call the event. Engines seldom label passes and never draws, so the name may come from what it draws to,
  /// its pipeline or its buffers.
  virtual std::string nameOf(const Event& event) const = 0;
  /// How much work it is, such as "36 indices x 4 instances".
  virtual std::string detailOf(const Event& event) const = 0;
  /// The labels of the passes and debug groups around the event, outermost first. A pass or group ends with its own.
  /// A pass that has no label goes by its name.
  std::vector<std::string> pathOf(const Event& event) const;

  /// Whether it is a pass that draws, and so has targets.
  virtual bool isRenderPass(const Event& event) const = 0;
  /// The pipeline or program. None for an event that is no draw or dispatch.
  virtual ObjectId pipeline(const Event& event) const = 0;
  /// Of the passes and copies, in order.
  virtual std::vector<EventTraits> traits() const = 0;
  /// How often the frames hand work to the GPU.
  virtual size_t submits() const = 0;
  /// The texture that shows what the frame did: the canvas or, with none, the last colour target. None if there is
  /// none.
  virtual ObjectId finalTarget() const = 0;
  /// At most how much has to be put back before each round, if the event is repeated.
  virtual uint64_t bytesPutBack(const Event& event) const = 0;

  /// Throws unless the capture knows what the resource held at that moment.
  virtual void checkContentsKnown(ObjectId resource, Moment moment) const = 0;
  /// A buffer's contents before the frame, with the uploads until that moment. These are its true contents for as long
  /// as the GPU has not written it.
  virtual Bytes uploadedBytes(const Buffer& buffer, Moment moment) const = 0;

  /// The page's own shaders, in the pipeline's order. Throws if the event is no draw or dispatch.
  virtual std::vector<shader::StageCode> stagesOf(const Event& event) const = 0;
  /// Of one of those, or of an edit of it. Null if it cannot be read. It must not outlive the model.
  virtual std::shared_ptr<const shader::outline::Program> outlineOf(const shader::StageCode& code) const = 0;
  /// Puts `source` in place of each stage whose entry point it has, or only of `stage`. Throws if there is none, or if
  /// the edit seems meant for an entry point that it misnames. Messages call the text `name`.
  virtual Revision revise(const Event& event, const std::string& source, const std::string& name,
                          std::optional<shader::Stage> stage) const = 0;
  /// This API's, in the order in which they are shown. They outlive the model.
  virtual std::span<const Experiment> experiments() const = 0;

 protected:
  /// The API's model then adds its buffers and textures, and calls findFrames().
  Model(const CallStream& stream, std::vector<Event> events);
  void findFrames();

  std::map<ObjectId, Buffer> buffers_;
  std::map<ObjectId, Texture> textures_;

 private:
  static inline const capture::Origins kNoOrigins;

  const capture::Origin* originOf(const Call& call) const;

  const CallStream& stream_;
  const capture::Origins* origins_ = &kNoOrigins;
  std::unordered_map<ObjectId, capture::PlaceId> objectPlaces_;
  std::vector<Event> events_;
  std::unordered_map<EventId, uint32_t> eventPositions_;
  std::unordered_map<ObjectId, std::vector<const Call*>> contents_;
  std::vector<ObjectId> presented_;
  uint32_t frames_ = 0;
};

}  // namespace framescope::frame
