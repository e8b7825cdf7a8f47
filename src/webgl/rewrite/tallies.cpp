#include "webgl/rewrite/tallies.hpp"

#include "shader/glsl/profile/counting.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

void replaceCanvas(State& state, const Context& context) {
  Surface &colour = state.surfaces.at(context.colour), &depth = state.surfaces.at(context.depth);
  Framebuffer& framebuffer = state.framebuffers.at(context.framebuffer);
  colour.ofCanvas = depth.ofCanvas = framebuffer.ofCanvas = false;
  colour.target = GL_TEXTURE_2D;
  colour.levels.at({0, 0}).format = formatOf(context.attribute("alpha") ? GL_RGBA : GL_RGB);
  if (context.version() == 2 || !depth.base()) return;
  // No other renderbuffer of WebGL 1 has as many bits of depth.
  depth.levels.at({0, 0}).format = formatOf(GL_DEPTH_STENCIL);
  framebuffer.attachments = {{GL_COLOR_ATTACHMENT0, {context.colour}}, {GL_DEPTH_STENCIL_ATTACHMENT, {context.depth}}};
}

void resizeReplacedCanvas(Writer& out, const Value& width, const Value& height) {
  const Context& context = out.state().context(out.context);
  out.aside([&] {
    const Enum format = out.state().surface(context.colour).base()->format->code;
    if (context.version() == 2) out.gl(Op::glBindBuffer, {GL_PIXEL_UNPACK_BUFFER, Value()});
    out.gl(Op::glBindTexture, {GL_TEXTURE_2D, context.colour});
    out.gl(Op::glTexImage2D, {GL_TEXTURE_2D, 0, format, width, height, 0, format, GL_UNSIGNED_BYTE, Value()});
    const Level* depth = out.state().surface(context.depth).base();
    if (!depth) return;
    out.gl(Op::glBindRenderbuffer, {GL_RENDERBUFFER, context.depth});
    out.gl(Op::glRenderbufferStorage, {GL_RENDERBUFFER, depth->format->code, width, height});
  });
}

std::string constantShader(std::string_view vertex, std::string_view colour) {
  const bool isNew =
      vertex.find("#version 300") != std::string_view::npos || vertex.find("300 es") != std::string_view::npos;
  return isNew ? fmt::format("#version 300 es\nout highp vec4 sum; void main() {{ sum = vec4({}); }}", colour)
               : fmt::format("void main() {{ gl_FragColor = vec4({}); }}", colour);
}

}  // namespace

Scene withPlainTargets(const Scene& scene) {
  Scene plain = scene;
  for (auto& [id, surface] : plain.start.surfaces) surface.samples = 1;
  for (const auto& [id, context] : plain.start.contexts) replaceCanvas(plain.start, context);
  return rewritten(plain, [](Writer& out, const Call& call) {
    if (call.op == Op::glResizeCanvas) return resizeReplacedCanvas(out, call.arg(0), call.arg(1));
    if (call.op != Op::glRenderbufferStorageMultisample) return out.add(call);
    out.gl(Op::glRenderbufferStorage, {call.arg(0), call.arg(2), call.arg(3), call.arg(4)});
  });
}

bool needsPlainTargets(const State& state, ObjectId context) {
  const bool tests =
      testedAttachment(state, context, GL_DEPTH_ATTACHMENT) || testedAttachment(state, context, GL_STENCIL_ATTACHMENT);
  return tests && (state.findFramebuffer(context)->ofCanvas || framebufferSamples(state, context) > 1);
}

Tally Tallies::of(Writer& out, Kind kind, uint32_t targets, uint64_t key, uint32_t sideForVertices) {
  const State& state = out.state();
  const Extent size =
      kind == Kind::Vertices ? Extent{sideForVertices, sideForVertices} : framebufferSize(state, out.context);
  Tally tally;
  Framebuffer wanted{{out.context}, false, {}, {}};
  for (uint32_t target = 0; target < targets; ++target) {
    ObjectId& texture = textures_[{out.context, size.width, size.height, key, target}];
    const Format* format =
        state.context(out.context).version() == 1 ? formatOf(GL_RGBA, GL_FLOAT) : formatOf(GL_RGBA32F);
    if (texture == ObjectId::None)
      texture = out.define(&State::surfaces, Surface{.target = GL_TEXTURE_2D, .levels = {{{0, 0}, {size, format}}}});
    tally.textures.push_back(texture);
    wanted.drawBuffers.push_back(GL_COLOR_ATTACHMENT0 + target);
    wanted.attachments[wanted.drawBuffers.back()] = {texture};
  }
  if (kind == Kind::TestedFragments && (testedAttachment(state, out.context, GL_DEPTH_ATTACHMENT) ||
                                        testedAttachment(state, out.context, GL_STENCIL_ATTACHMENT))) {
    for (const auto& [point, attachment] : state.findFramebuffer(out.context)->attachments) {
      if (state.surface(attachment.surface).base() &&
          state.surface(attachment.surface).base()->format->depthOrStencil())
        wanted.attachments[point] = attachment;
    }
  }
  const auto known = std::ranges::find(framebuffers_, wanted, &std::pair<Framebuffer, ObjectId>::first);
  tally.framebuffer = known != framebuffers_.end()
                          ? known->second
                          : framebuffers_.emplace_back(wanted, out.define(&State::framebuffers, wanted)).second;
  return tally;
}

void beginTally(Writer& out, const Tally& tally, Enum equation) {
  out.gl(Op::glBindFramebuffer, {GL_FRAMEBUFFER, tally.framebuffer});
  out.gl(Op::glEnable, {GL_BLEND});
  out.gl(Op::glBlendFunc, {GL_ONE, GL_ONE});
  out.gl(Op::glBlendEquation, {equation});
  out.gl(Op::glColorMask, {true, true, true, true});
}

void clearTally(Writer& out, const Tally& tally) {
  out.aside([&] {
    beginTally(out, tally);
    out.gl(Op::glDisable, {GL_SCISSOR_TEST});
    if (out.settings().enabled(GL_RASTERIZER_DISCARD)) out.gl(Op::glDisable, {GL_RASTERIZER_DISCARD});
    out.gl(Op::glClearColor, {0, 0, 0, 0});
    out.gl(Op::glClear, {GL_COLOR_BUFFER_BIT});
  });
}

void beginRecords(Writer& out, const Tally& tally) {
  beginTally(out, tally);
  out.gl(Op::glDisable, {GL_BLEND});
}

void beginPoints(Writer& out, uint32_t side) {
  const Settings before = out.settings();
  // Such as the scissor, and the distances that clip.
  for (const auto& [slot, setter] : before.slots()) {
    if (setter->op == Op::glEnable && slot.key != GL_BLEND) out.gl(Op::glDisable, {slot.key});
  }
  out.gl(Op::glViewport, {0, 0, side, side});
}

void drawReadout(Writer& out, const Call& draw, const Sources& sources, Stage stage, const glsl::Readout& readout,
                 uint32_t group) {
  out.aside([&] {
    Call call = draw;
    out.useSibling(stage == Stage::Vertex ? Sources{readout.source, readout.fragment}
                                          : sources.with(stage, readout.source));
    out.gl(Op::glUniform1f, {readout.groupUniform, group});
    if (stage == Stage::Vertex) {
      beginPoints(out, kVertexTallySide);
      call.editArg(0) = GL_POINTS;
    }
    out.repeat(call);
  });
}

void readTotals(Writer& out, const Tally& tally) {
  for (const ObjectId texture : tally.textures)
    out.add(readImageStep(out.state(), texture, wholeRegion(out.state().surface(texture), 0, 0), true));
}

void tallyFragments(Writer& out, const Call& draw, const Tally& untested) {
  const Program* program = out.state().findProgram(out.context);
  if (!program) return;
  out.asideUnfed([&] {
    const Sources sources = Sources::of(*program);
    beginTally(out, untested);
    out.useSibling(sources.with(Stage::Fragment, constantShader(sources.vertex, "1.0, 0.0, 0.0, 0.0")));
    out.repeat(draw);
  });
}

bool tallySurvivors(Writer& out, const Call& draw, const Tally& tested, const ShaderCache& shaders) {
  const Program* program = out.state().findProgram(out.context);
  if (!program) return true;
  const glsl::Module& module = shaders.of(out.state(), *program, Stage::Fragment);
  const bool decides = module.valid() && (module.main().effects.discards || module.uses("gl_FragDepth") ||
                                          module.uses("gl_FragDepthEXT"));
  out.asideUnfed([&] {
    const Sources sources = Sources::of(*program);
    beginTally(out, tested);
    out.useSibling(sources.with(
        Stage::Fragment, decides ? survivorsShader(module) : constantShader(sources.vertex, "0.0, 1.0, 0.0, 0.0")));
    out.repeat(draw);
  });
  return module.valid();
}

}  // namespace framescope::webgl
