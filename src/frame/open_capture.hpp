#pragma once

#include <memory>

#include "browser/options.hpp"
#include "capture/capture.hpp"
#include "frame/buffer_shape.hpp"
#include "frame/habits.hpp"
#include "frame/resource_uses.hpp"
#include "results/results.hpp"

namespace framescope::browser {
class Browser;
}

namespace framescope::frame {

class Backend;

/// What one frame hands to the GPU, apart from its events.
struct Traffic {
  uint64_t submits = 0;
  uint64_t uploads = 0;
  uint64_t uploadBytes = 0;
};

/// A capture of any API, with its stream modelled: what every question starts from. Nothing here needs a GPU.
class OpenCapture {
 public:
  OpenCapture(const OpenCapture&) = delete;
  OpenCapture& operator=(const OpenCapture&) = delete;
  virtual ~OpenCapture() = default;

  const capture::Metadata& metadata() const { return capture_.metadata; }
  bool complete() const { return capture_.complete(); }
  bool cutOff() const { return capture_.cutOff; }
  /// What the page's own run left in the resources that it wrote, as `contents` steps.
  const Calls& results() const { return capture_.results; }
  /// As capture::Capture::timeline.
  const std::string& savedTimeline() const { return capture_.timeline; }
  /// The JavaScript behind the event. Empty unless the capture was made with --stacks.
  std::vector<results::StackFrame> stackOf(const Event& event) const;
  /// Where it is from, its counts, and its resources.
  results::Info info() const;

  virtual const Model& model() const = 0;
  const CallStream& stream() const { return model().stream(); }
  /// That of its shaders, as their files end: "wgsl" or "glsl".
  virtual std::string_view language() const = 0;
  /// One for each frame, and one for what follows the last.
  virtual std::vector<Traffic> traffic() const = 0;
  /// The page's own, and of a canvas only the last frame's texture.
  virtual std::vector<results::Resource> resources() const = 0;
  virtual ResourceUses resourceUses() const = 0;
  /// Whether the GPU may write it outside any event, as it does with the results of queries.
  virtual bool writtenBetweenEvents(const Buffer& buffer) const = 0;
  virtual Habits habits() const = 0;
  virtual results::EventState stateAt(const Event& event) const = 0;

  /// An array of a type of the shading language, such as "vec4f". Throws Error(BadInput) if no buffer can hold that.
  virtual BufferShape shapeOfType(const Buffer& buffer, const std::string& type) const = 0;
  /// One for each way in which the event uses the buffer.
  virtual std::vector<BufferShape> shapesAt(const Buffer& buffer, const Event& event) const = 0;
  /// By the shader's variable, vertex layout or index format with which the buffer is used: by the event if it uses
  /// it, else by the first that does. A buffer that nothing explains is an array of u32.
  virtual BufferShape shapeAsBound(const Buffer& buffer, EventId event) const = 0;
  /// What is wrong with an edit of one of its shaders, as far as the text alone shows.
  virtual std::vector<results::Diagnostic> errorsIn(const std::string& source) const = 0;

  /// How to start a browser that replays it, and what then answers the questions that need a GPU.
  virtual browser::Options replayOptions(browser::Options options) const = 0;
  virtual std::unique_ptr<Backend> backendIn(browser::Browser& browser) const = 0;

 protected:
  explicit OpenCapture(capture::Capture capture);

  /// The API takes the stream out of it.
  capture::Capture capture_;

 private:
  size_t callCount_;
};

}  // namespace framescope::frame
