#include "serve/gpu.hpp"

#include "webgpu/replay/backend.hpp"

namespace framescope::serve {

struct Gpu::Open {
  explicit Open(const browser::Options& options) : browser(options), backend(webgpu::makeBackend(browser)) {}

  browser::Browser browser;
  std::unique_ptr<frame::Backend> backend;
  /// While this lives, every other replay shares its objects.
  std::unique_ptr<frame::PreparedFrame> plain;
  std::optional<frame::Calibration> calibration;
};

Gpu::Gpu(browser::Options options, const webgpu::OpenCapture& capture)
    : options_(webgpu::optionsFor(capture.model(), std::move(options))), capture_(capture) {}

Gpu::~Gpu() = default;

frame::Backend& Gpu::backend() {
  if (open_) return *open_->backend;
  Progress progress("Starting the replay browser");
  open_ = std::make_unique<Open>(options_);
  progress.stage("Loading the capture");
  try {
    open_->plain = open_->backend->hold(capture_.model());
  } catch (const frame::ReplayError& error) {
    // The frame's earlier events may replay all the same.
    warn(error.what());
  }
  progress.stage("Replaying");
  return *open_->backend;
}

const frame::Calibration& Gpu::calibration() {
  frame::Backend& open = backend();
  Progress progress;
  auto& known = open_->calibration;
  return known ? *known : known.emplace(open.calibrate(false, progress));
}

void Gpu::close() { open_.reset(); }

}  // namespace framescope::serve
