#include "webgl/rewrite/replay_form.hpp"

#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

/// A canvas's own framebuffer calls its colour BACK, and any other must not.
void nameColours(const State& state, Call& call) {
  const Framebuffer* framebuffer =
      state.findFramebuffer(call.self, call.op == Op::glReadBuffer ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER);
  call.editArg(0).editLeaves([&](Value& point) {
    if (enumIn(point) == GL_BACK || enumIn(point) == GL_COLOR_ATTACHMENT0)
      point = !framebuffer || framebuffer->ofCanvas ? GL_BACK : GL_COLOR_ATTACHMENT0;
  });
}

void addPlayable(Writer& out, const Call& call) {
  if (call.op == Op::endFrame || call.op == Op::glMade || call.op == Op::glBeginPass || call.op == Op::glEndPass)
    return;
  if (call.op == Op::glClearCanvas) return addCanvasClear(out);
  if (call.op == Op::contents) return addContents(out, out.state().surface(call.self), call);
  if (call.op != Op::glReadPixels || !call.arg(6).isNull()) return out.add(call);
  out.aside([&] {
    out.resetPixelStore();
    out.add(call);
  });
}

}  // namespace

State atRest(State state) {
  for (auto& [id, context] : state.contexts) context.settings = Settings(context.version());
  return state;
}

void addCanvasClear(Writer& out) {
  const Context& context = out.state().context(out.context);
  out.aside([&] {
    out.gl(Op::glBindFramebuffer, {GL_FRAMEBUFFER, context.framebuffer});
    out.gl(Op::glDisable, {GL_SCISSOR_TEST});
    if (context.version() == 2) out.gl(Op::glDisable, {GL_RASTERIZER_DISCARD});
    const Settings defaults;
    for (const Op op : {Op::glClearColor, Op::glClearDepth, Op::glClearStencil, Op::glColorMask, Op::glDepthMask})
      out.gl(op, defaults(op));
    out.gl(Op::glStencilMask, {0xff});
    out.gl(Op::glClear, {GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT});
  });
}

Calls finishAtRest(Writer& out) {
  for (const auto& [id, feedback] : out.state().feedbacks) {
    if (!feedback.active) continue;
    out.context = feedback.context;
    if (out.state().findRunningFeedback(out.context)) out.gl(Op::glPauseTransformFeedback);
    out.gl(Op::glBindTransformFeedback, {GL_TRANSFORM_FEEDBACK, id});
    out.gl(Op::glEndTransformFeedback);
  }
  for (const auto& [id, context] : out.state().contexts) {
    out.context = id;
    out.moveTo(Settings(context.version()));
  }
  Scene written = out.take();
  State& state = written.start;
  for (Call& call : written.frame) {
    if (call.op == Op::glDrawBuffers || call.op == Op::glReadBuffer) nameColours(state, call);
    if (call.op == Op::glBindFramebuffer || call.op == Op::glDeleteFramebuffer) state.follow(call);
  }
  return std::move(written.frame);
}

Calls playableFrame(const Scene& scene) {
  Writer out(atRest(scene.start));
  for (const auto& [id, context] : scene.start.contexts) {
    out.context = id;
    out.moveTo(context.settings);
  }
  for (const Call& call : scene.frame) {
    if (call.op != Op::endFrame) out.context = out.state().contextOf(call);
    addPlayable(out, call);
  }
  return finishAtRest(out);
}

}  // namespace framescope::webgl
