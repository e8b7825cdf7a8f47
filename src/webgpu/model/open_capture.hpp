#pragma once

#include "frame/open_capture.hpp"
#include "webgpu/model/shader_uses.hpp"

namespace framescope::webgpu {

/// A WebGPU capture, with its stream flattened.
class OpenCapture final : public frame::OpenCapture {
 public:
  explicit OpenCapture(const std::filesystem::path& path);
  explicit OpenCapture(capture::Capture capture);

  const Model& model() const override { return model_; }
  std::string_view language() const override { return "wgsl"; }
  std::vector<Traffic> traffic() const override;
  std::vector<results::Resource> resources() const override;
  ResourceUses resourceUses() const override;
  bool writtenBetweenEvents(const Buffer& buffer) const override {
    return (buffer.usage & buffer_usage::kQueryResolve) != 0;
  }
  Habits habits() const override;
  results::EventState stateAt(const Event& event) const override;
  BufferShape shapeOfType(const Buffer& buffer, const std::string& type) const override;
  std::vector<BufferShape> shapesAt(const Buffer& buffer, const Event& event) const override;
  BufferShape shapeAsBound(const Buffer& buffer, EventId event) const override;
  std::vector<results::Diagnostic> errorsIn(const std::string& source) const override;
  browser::Options replayOptions(browser::Options options) const override;
  std::unique_ptr<frame::Backend> backendIn(browser::Browser& browser) const override;

 private:
  /// The lasting objects that the page made during the frames, each with the method that it used.
  std::vector<std::pair<ObjectId, Op>> madeInFrame_;
  CallStream stream_;
  Model model_;
  /// Keeps the shaders that stateAt has parsed.
  mutable ShaderUses shaders_{model_};
};

}  // namespace framescope::webgpu
