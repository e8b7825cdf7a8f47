#include "serve/gpu.hpp"

#include "measure/replay_browser.hpp"

namespace framescope::serve {

struct Gpu::Open {
  explicit Open(const browser::Options& options) : browser(options), session(browser) {}

  browser::Browser browser;
  measure::Session session;
  /// While this lives, every other replay shares its objects.
  std::optional<measure::Replay> plain;
  std::optional<measure::Calibration> calibration;
};

Gpu::Gpu(browser::Options options, const webgpu::OpenCapture& capture)
    : options_(measure::optionsFor(capture, std::move(options))), capture_(capture) {}

Gpu::~Gpu() = default;

measure::Session& Gpu::session() {
  if (open_) return open_->session;
  Progress progress("Starting the replay browser");
  open_ = std::make_unique<Open>(options_);
  progress.stage("Loading the capture");
  try {
    open_->plain.emplace(open_->session.holdOriginal(capture_.stream()));
  } catch (const measure::ReplayError& error) {
    // The frame's earlier events may replay all the same.
    warn(error.what());
  }
  progress.stage("Replaying");
  return open_->session;
}

const std::string& Gpu::browserVersion() {
  session();
  return open_->browser.version();
}

const measure::Calibration& Gpu::calibration() {
  const std::string& version = browserVersion();
  Progress progress;
  auto& known = open_->calibration;
  return known ? *known : known.emplace(calibrate(open_->session, version, false, progress));
}

void Gpu::close() { open_.reset(); }

}  // namespace framescope::serve
