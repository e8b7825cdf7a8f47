#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

// Every vertex is still shaded and every primitive set up, but almost no pixel is touched.
Variant viewport1x1(Subject& subject) {
  StreamEditor editor(subject.model);
  Variant variant;
  for (const Event* pass : subject.renderPasses()) {
    editor.after(pass->call).push_back({Op::setViewport, editor.call(pass->call).result, {0, 0, 1, 1, 0, 1}});
    for (uint32_t index = pass->call; index < pass->end; ++index) {
      Call& call = editor.call(index);
      if (call.op == Op::setViewport) call.args = {0, 0, 1, 1, call.arg(4), call.arg(5)};
    }
  }
  for (const Event* draw : subject.draws()) variant.effects[draw->id] = Effect::on();
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kViewport1x1{experiment::kViewport1x1, viewport1x1};

}  // namespace framescope::webgpu
