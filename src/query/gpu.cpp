#include "query/gpu.hpp"

namespace framescope::query {

frame::Backend& Gpu::backend() {
  if (open_) return open_->backend;
  Progress progress("Starting the replay browser");
  open_ = std::make_unique<Open>(options_, capture_);
  progress.stage("Loading the capture");
  try {
    open_->plain = open_->backend.hold(capture_.model());
  } catch (const frame::ReplayError& error) {
    // The frame's earlier events may replay all the same.
    warn(error.what());
  }
  progress.stage("Replaying");
  return open_->backend;
}

const frame::Calibration& Gpu::calibration() {
  frame::Backend& open = backend();
  Progress progress;
  auto& known = open_->calibration;
  return known ? *known : known.emplace(open.calibrate(false, progress));
}

}  // namespace framescope::query
