// The experiments that change how draws are made.
#include "shader/glsl/profile/cut.hpp"
#include "webgl/rewrite/experiments/experiment.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

/// Whether what its fragment shader gives has a say in the work of later draws.
bool shapesLaterWork(const Subject& subject, const Subject::Draw& draw, const State& state, ObjectId context) {
  const glsl::Module& module = subject.shaderOf(draw, Stage::Fragment);
  const bool cutsOut = module.main().effects.discards || module.uses("gl_FragDepth") ||
                       module.uses("gl_FragDepthEXT") || state.settings(context).enabled(GL_SAMPLE_ALPHA_TO_COVERAGE);
  return (cutsOut && writesDepthOrStencil(state, context)) ||
         std::ranges::any_of(subject.passes.at(draw.pass),
                             [&](ObjectId id) { return subject.shapeGeometry.contains(id); });
}

}  // namespace

// Every vertex is still shaded and every primitive set up, but almost no pixel is touched.
Variant viewport1x1(const Subject& subject) {
  Variant variant{subject.scene};
  const Call tiny{Op::glViewport, {}, {0, 0, 1, 1}};
  for (auto& [id, context] : variant.scene.start.contexts) context.settings.follow(tiny);
  for (Call& call : variant.scene.frame) {
    if (call.op == Op::glViewport) call.args = tiny.args;
  }
  for (const Subject::Draw& draw : subject.draws) variant.effects[draw.event] = Effect::on();
  return variant;
}

Variant blendOff(const Subject& subject) {
  Variant variant;
  std::set<EventId> chosen;
  for (const Subject::Draw& draw : subject.draws) chosen.insert(draw.chosen ? draw.event : 0);
  variant.scene = rewritten(subject.scene, [&](Writer& out, const Call& call) {
    if (!call.event || !chosen.contains(call.event)) return out.add(call);
    const bool blends = out.settings().blends();
    variant.effects[call.event] = blends ? Effect::on() : Effect::skipped("does not blend");
    out.aside([&] {
      if (blends) out.gl(Op::glDisable, {GL_BLEND});
      out.add(call);
    });
  });
  return variant;
}

Variant shaderFlat(const Subject& subject) {
  Variant variant;
  std::map<ObjectId, Sources> byProgram;
  std::map<EventId, Sources> flat;
  std::map<EventId, const Subject::Draw*> draws;
  for (const Subject::Draw& draw : subject.draws) {
    const glsl::Module& module = subject.shaderOf(draw, Stage::Fragment);
    variant.effects[draw.event] = module.valid() ? Effect::on() : Effect::skipped("framescope cannot read its shader");
    if (!module.valid()) continue;
    if (!byProgram.contains(draw.program))
      byProgram[draw.program] =
          Sources::of(subject.scene.start.programs.at(draw.program)).with(Stage::Fragment, emptiedShader(module));
    flat[draw.event] = byProgram[draw.program];
    draws[draw.event] = &draw;
  }
  variant.scene = withShaders(subject.scene, flat);

  // A cut-out that is flat hides what showed through it, and the draws behind would seem to have got cheaper. So the
  // flat draw is timed and leaves nothing behind, and then the real one runs.
  bool repeats = false;
  const Scene careful = rewritten(subject.scene, [&](Writer& out, const Call& call) {
    const auto* draw = findIn(draws, call.event);
    if (!draw || out.state().findRunningFeedback(out.context) ||
        !shapesLaterWork(subject, **draw, out.state(), out.context))
      return out.add(call);
    out.aside([&] {
      out.gl(Op::glDepthMask, {false});
      out.gl(Op::glStencilMask, {0});
      out.add(call);
    });
    out.repeat(call);
    repeats = true;
    variant.effects[(*draw)->pass] =
        Effect::skipped("some of its draws also run unchanged, so that later ones have the same work");
  });
  if (repeats) variant.timed = withShaders(careful, flat);
  return variant;
}

}  // namespace framescope::webgl
