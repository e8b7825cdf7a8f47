#include <algorithm>

#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/shader/event_outputs.hpp"
#include "webgpu/replay/shader/interleaved.hpp"
#include "webgpu/replay/shader/stage_loops.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::webgpu {
namespace {

void timeRevision(Session& session, const Model& model, const Event& event, const Shaders& revised,
                  double budgetSeconds, Progress& progress, RevisionResult& result) {
  Rerun rerun(model, event);
  const std::vector<TimedProgram> variants{{rerun.program(shadersOf(model, event))}, {rerun.program(revised)}};
  const InterleavedTimes times = timeInterleaved(session, rerun, variants, budgetSeconds, progress);
  addTimes(result, event.id, times);
}

}  // namespace

RevisionResult Backend::measureRevision(const frame::Model& any, const Event& event, const Revision& revision,
                                        double budgetSeconds, Progress& progress) {
  const Model& model = Model::of(any);
  progress.stage("Comparing outputs");
  const Replay plain = session_.holdOriginal(cutAfter(model, event.id));
  const Shaders original = shadersOf(model, event), edited = shadersOf(model, event, &revision.change);
  const EventOutputs outputs(model, event, original);
  const std::vector<Bytes> before = outputs.read(session_, original);
  RevisionResult result{.warnings = revision.warnings};
  try {
    refuseRunaway(session_, model, event, revision.change);
    result.differences = outputs.compare(before, outputs.read(session_, edited));
  } catch (const ReplayTimeout& error) {
    throw inputError("the edited shader was given up: {}. Look for a loop that does not end", error.what());
  } catch (const ReplayError& error) {
    throw inputError("the edited shader does not compile, or does not fit the pipeline and its bindings:\n{}",
                     error.what());
  }
  if (!result.differences.empty() && !outputs.compare(before, outputs.read(session_, original)).empty()) {
    result.unrepeatable = true;
    result.warnings.emplace_back(
        "the original shader's outputs also differ from run to run, so the differences need not come from the edit");
  }
  if (budgetSeconds == 0) return result;
  progress.stage("Timing the edit");
  timeRevision(session_, model, event, edited, budgetSeconds, progress, result);
  return result;
}

}  // namespace framescope::webgpu
