#pragma once

#include <filesystem>

#include "capture/capture.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// A capture with its stream flattened and modelled: what every question starts from.
class OpenCapture {
 public:
  explicit OpenCapture(const std::filesystem::path& path);
  explicit OpenCapture(capture::Capture capture);
  OpenCapture(const OpenCapture&) = delete;
  OpenCapture& operator=(const OpenCapture&) = delete;

  const capture::Metadata& metadata() const { return capture_.metadata; }
  bool complete() const { return capture_.complete(); }
  bool cutOff() const { return capture_.cutOff; }
  /// What the page's own run left in the resources that it wrote, as `contents` steps.
  const Calls& results() const { return capture_.results; }

  const CallStream& stream() const { return stream_; }
  const Model& model() const { return model_; }
  /// The JavaScript behind the event. Empty unless the capture was made with --stacks.
  const capture::Stack& stackOf(const Event& event) const;

  /// How many calls the page made during the frames.
  size_t callCount() const { return callCount_; }
  /// The lasting objects that the page made during the frames, each with the method that it used.
  const std::vector<std::pair<ObjectId, Op>>& madeInFrame() const { return madeInFrame_; }

 private:
  capture::Capture capture_;
  size_t callCount_;
  std::vector<std::pair<ObjectId, Op>> madeInFrame_;
  CallStream stream_;
  Model model_;
};

}  // namespace framescope::webgpu
