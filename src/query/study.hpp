#pragma once

#include "frame/open_capture.hpp"
#include "measure/diagnosis.hpp"
#include "measure/first_nan.hpp"
#include "native/isa/machine_code.hpp"
#include "query/page_study.hpp"

namespace framescope::query {

/// The sequence of `profile`: all that is known of one capture, which each step adds to. `view` takes the steps one at
/// a time, on copies. The capture must outlive it.
class Study {
 public:
  /// Starts with what the calls alone show, and with the running page's timeline if the capture has one.
  explicit Study(const frame::OpenCapture& capture)
      : capture_(capture), habits_(capture.habits()), watched_(PageStudy::saved(capture.savedTimeline())) {}

  /// Checks that a replay gives what the page did, times every event, and looks for NaN.
  void time(frame::Backend& backend, const measure::TimingOptions& options, Progress& progress);
  /// Profiles the costliest shaders by line, and then gives the experiments so many seconds, which may be none.
  void diagnose(frame::Backend& backend, size_t shaders, double seconds, Progress& progress);
  /// Adds the machine code of the shaders that were profiled.
  void compile(native::MachineCodeSession& compiler);

  bool isTimed() const { return timing_.repeats > 0; }
  const measure::Timing& timing() const { return timing_; }
  const measure::Analysis& analysis() const { return diagnosis_.analysis; }
  /// With its findings, and without a picture.
  results::Report report() const;

 private:
  const frame::OpenCapture& capture_;
  frame::Habits habits_;
  std::shared_ptr<const PageStudy> watched_;
  std::optional<results::Verification> verified_;
  measure::Timing timing_;
  std::optional<measure::FirstNan> nan_;
  measure::Diagnosis diagnosis_;
  std::optional<std::vector<native::MachineCode>> machineCode_;
};

}  // namespace framescope::query
