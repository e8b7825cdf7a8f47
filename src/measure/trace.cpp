#include "measure/trace.hpp"

#include <algorithm>

namespace framescope::measure {

Trace::Trace(frame::EventDebugger& debugger, const frame::Model& model, const frame::Event& event,
             const frame::Invocation& invocation, shader::TracePage page) {
  const std::vector<shader::StageCode> stages = model.stagesOf(event);
  const auto own = std::ranges::find(stages, invocation.stage, &shader::StageCode::stage);
  if (own == stages.end()) throw inputError("event {} has no {} shader", event.id, stageName(invocation.stage));
  code = *own;
  program = model.outlineOf(code);
  if (!program) throw inputError("framescope cannot read the {} shader of event {}", stageName(code.stage), event.id);
  tracing = tracingOf(*program, page, true);
  run = debugger.trace(invocation, tracing);
  steps = shader::stepsIn(run.records, tracing.sites);
}

}  // namespace framescope::measure
