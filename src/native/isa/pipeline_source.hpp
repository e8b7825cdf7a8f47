#pragma once

#include "frame/replay/browser_player.hpp"
#include "native/layered_browser.hpp"
#include "webgpu/rewrite/shaders.hpp"

namespace framescope::native {

/// A browser with the layer in it, which hands out the Vulkan pipelines that Dawn makes.
class PipelineSource {
 public:
  struct Saved {
    /// As layers/common/pipeline_file.hpp describes.
    std::filesystem::path file;
    /// The names that its shader modules must have, each with its stage and hash.
    std::vector<std::string> labels;
  };

  explicit PipelineSource(const browser::Options& options);

  browser::Browser& browser() { return browser_; }

  /// The event's pipeline with these shaders. Nothing is drawn.
  Saved save(const webgpu::Model& model, const frame::Event& event, const webgpu::Shaders& shaders);

 private:
  WorkFolder folder_;
  browser::Browser browser_;
  frame::BrowserPlayer player_;
  uint32_t requests_ = 0;
};

}  // namespace framescope::native
