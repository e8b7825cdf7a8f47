#pragma once

#include <memory>

#include "browser/options.hpp"
#include "frame/backend.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::serve {

/// The replay browser. It starts when it is first needed, and again after close().
class Gpu {
 public:
  Gpu(browser::Options options, const webgpu::OpenCapture& capture);
  ~Gpu();

  const browser::Options& options() const { return options_; }
  frame::Backend& backend();
  const frame::Calibration& calibration();

  bool isOpen() const { return open_ != nullptr; }
  void close();

 private:
  struct Open;

  browser::Options options_;
  const webgpu::OpenCapture& capture_;
  std::unique_ptr<Open> open_;
};

}  // namespace framescope::serve
