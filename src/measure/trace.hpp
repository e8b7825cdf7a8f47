#pragma once

#include "frame/backend.hpp"

namespace framescope::measure {

/// One page of what one invocation did.
struct Trace {
  /// Throws Error(BadInput) if the event has no such stage, or its shader cannot be read.
  Trace(frame::EventDebugger& debugger, const frame::Model& model, const frame::Event& event,
        const frame::Invocation& invocation, shader::TracePage page);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  uint32_t total() const { return static_cast<uint32_t>(run.summary[0][1]); }
  std::optional<uint32_t> firstNotFinite() const { return stepAt(2); }
  std::optional<uint32_t> firstNan() const { return stepAt(3); }
  bool discarded() const { return run.summary[1][0] != 0; }

  shader::StageCode code;
  std::shared_ptr<const shader::outline::Program> program;
  shader::Instrumentation tracing;
  frame::TraceRun run;
  std::vector<shader::TraceStep> steps;

 private:
  std::optional<uint32_t> stepAt(size_t index) const {
    return run.summary[0].at(index) > 0 ? std::optional(static_cast<uint32_t>(run.summary[0].at(index)) - 1)
                                        : std::nullopt;
  }
};

}  // namespace framescope::measure
