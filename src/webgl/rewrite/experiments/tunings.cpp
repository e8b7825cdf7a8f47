// The changes that only the optimiser makes.
#include "webgl/rewrite/experiments/experiment.hpp"

namespace framescope::webgl {
namespace {

Variant withSwappedSource(const Scene& scene, const SourceSwap& swap) {
  Variant variant{scene};
  for (auto& [id, program] : variant.scene.start.programs) {
    for (const Stage stage : kStages) {
      if (hashOf(asBytes(program.source(stage))).hex() != swap.hash) continue;
      program.setSource(stage, swap.source);
      variant.effects[0] = Effect::on();
    }
  }
  return variant;
}

/// Holds back a pass's first run of opaque draws, and makes them last to first. What they share beyond settings and
/// uniforms, such as a texture's contents, is as the last of them left it.
class Reverser {
 public:
  /// Gives whether the call was held.
  bool takes(Writer& out, const Call& call) {
    const bool changesVertices =
        call.op == Op::glVertexAttribPointer || call.op == Op::glBufferData || call.op == Op::glBufferSubData;
    if (!isDraw(call.op) && !isClear(call.op) && call.op != Op::glEndPass && !changesVertices) return false;
    const Settings& settings = out.settings();
    const bool isOpaque = isDraw(call.op) && out.state().findProgram(out.context) && settings.enabled(GL_DEPTH_TEST) &&
                          writesDepthOrStencil(out.state(), out.context) && !settings.blends();
    if (isOpaque && !done_) held_.push_back({call, settings, out.state().findProgram(out.context)->uniforms});
    if (!isOpaque && !held_.empty() && !done_) release(out);
    return isOpaque && !done_;
  }

  bool reversed() const { return held_.size() > 1; }

 private:
  struct Held {
    Call draw;
    Settings settings;
    std::vector<Uniform> uniforms;
  };

  static void setUniforms(Writer& out, const std::vector<Uniform>& wanted) {
    for (size_t index = 0; index < wanted.size(); ++index) {
      if (out.state().findProgram(out.context)->uniforms[index].values != wanted[index].values)
        out.add(wanted[index].setter(out.context));
    }
  }

  void release(Writer& out) {
    done_ = true;
    out.aside([&] {
      for (auto each = held_.rbegin(); each != held_.rend(); ++each) {
        out.moveTo(each->settings);
        const std::vector<Uniform> before = out.state().findProgram(out.context)->uniforms;
        setUniforms(out, each->uniforms);
        out.add(each->draw);
        setUniforms(out, before);
      }
    });
  }

  std::vector<Held> held_;
  bool done_ = false;
};

bool invalidateUnreadDepth(Writer& out, const Subject& subject) {
  const Framebuffer& framebuffer = *out.state().findFramebuffer(out.context);
  const Attachment* depth = framebuffer.find(GL_DEPTH_ATTACHMENT);
  if (!depth || framebuffer.ofCanvas || out.state().context(out.context).version() == 1 ||
      subject.used.at(depth->surface).sampled)
    return false;
  out.gl(Op::glInvalidateFramebuffer, {GL_DRAW_FRAMEBUFFER, Value(Array{Value(GL_DEPTH_ATTACHMENT)})});
  return true;
}

}  // namespace

Variant tuned(const Subject& subject, const Change& change) {
  if (change.kind == tuning::kSource) return withSwappedSource(subject.scene, std::get<SourceSwap>(change.parameters));
  Variant variant;
  std::map<EventId, Reverser> reversers;
  EventId pass = 0;
  variant.scene = rewritten(subject.scene, [&](Writer& out, const Call& call) {
    if (call.op == Op::glBeginPass) pass = call.event;
    const EventId own = call.op == Op::glEndPass ? std::exchange(pass, 0) : pass;
    const bool inTarget = change.target.contains(own);
    if (change.kind == tuning::kCullBack && isDraw(call.op) && change.target.contains(call.event) &&
        !out.settings().enabled(GL_CULL_FACE) && DrawArguments::of(call).mode >= GL_TRIANGLES) {
      variant.effects[call.event] = Effect::on();
      return out.aside([&] {
        out.gl(Op::glEnable, {GL_CULL_FACE});
        out.gl(Op::glCullFace, {GL_BACK});
        out.add(call);
      });
    }
    if (inTarget && change.kind == tuning::kFrontToBack && reversers[own].takes(out, call)) return;
    const bool drops = inTarget && change.kind == tuning::kUnreadPass && isDraw(call.op);
    const bool discards = inTarget && change.kind == tuning::kStoreDiscard && call.op == Op::glEndPass &&
                          invalidateUnreadDepth(out, subject);
    if (drops || discards || (inTarget && reversers[own].reversed())) variant.effects[own] = Effect::on();
    if (!drops) out.add(call);
  });
  return variant;
}

}  // namespace framescope::webgl
