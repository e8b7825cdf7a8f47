#pragma once

#include "frame/open_capture.hpp"
#include "webgl/model/model.hpp"

namespace framescope::webgl {

class OpenCapture final : public frame::OpenCapture {
 public:
  explicit OpenCapture(capture::Capture capture);

  const Model& model() const override { return model_; }
  std::string_view language() const override { return "glsl"; }
  std::vector<Traffic> traffic() const override;
  std::vector<results::Resource> resources() const override;
  ResourceUses resourceUses() const override { return model_.uses(); }
  bool writtenBetweenEvents(const Buffer&) const override { return false; }
  Habits habits() const override;
  results::EventState stateAt(const Event& event) const override;
  BufferShape shapeOfType(const Buffer& buffer, const std::string& type) const override;
  std::vector<BufferShape> shapesAt(const Buffer& buffer, const Event& event) const override;
  BufferShape shapeAsBound(const Buffer& buffer, EventId event) const override;
  std::vector<results::Diagnostic> errorsIn(const std::string& source) const override;
  browser::Options replayOptions(browser::Options options) const override;
  std::unique_ptr<frame::Backend> backendIn(browser::Browser& browser) const override;

 private:
  void noteMissingContents();

  FlatCapture flat_;
  Model model_;
};

}  // namespace framescope::webgl
