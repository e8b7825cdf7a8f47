#pragma once

#include "query/replaying.hpp"

namespace framescope::query {

/// The replay browser of a front end that asks many questions. It starts when first needed, and again after close().
class Gpu {
 public:
  Gpu(const browser::Options& options, const frame::OpenCapture& capture)
      : options_(capture.replayOptions(options)), capture_(capture) {}

  const browser::Options& options() const { return options_; }
  frame::Backend& backend();
  const frame::Calibration& calibration();
  bool isOpen() const { return open_ != nullptr; }
  void close() { open_.reset(); }

 private:
  struct Open : Replayer {
    using Replayer::Replayer;

    /// While this lives, every other replay shares its objects.
    std::unique_ptr<frame::PreparedFrame> plain;
    std::optional<frame::Calibration> calibration;
  };

  browser::Options options_;
  const frame::OpenCapture& capture_;
  std::unique_ptr<Open> open_;
};

}  // namespace framescope::query
