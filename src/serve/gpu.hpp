#pragma once

#include <memory>

#include "frame/open_capture.hpp"
#include "measure/shader/calibration.hpp"

namespace framescope::serve {

/// The replay browser. It starts when it is first needed, and again after close().
class Gpu {
 public:
  Gpu(browser::Options options, const frame::OpenCapture& capture);
  ~Gpu();

  const browser::Options& options() const { return options_; }
  measure::Session& session();
  const std::string& browserVersion();
  const measure::Calibration& calibration();

  bool isOpen() const { return open_ != nullptr; }
  void close();

 private:
  struct Open;

  browser::Options options_;
  const frame::OpenCapture& capture_;
  std::unique_ptr<Open> open_;
};

}  // namespace framescope::serve
