#include "webgl/replay/stage_counter.hpp"

#include "webgl/model/draw.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

/// As many as WebGL 2 promises.
constexpr uint32_t kMostTallyTargets = 4;
constexpr double kMostExactCount = 1 << 24;

}  // namespace

StageCounter::StageCounter(Session& session, const ShaderCache& shaders, Scene upToDraw)
    : session_(session), shaders_(shaders), before_(std::move(upToDraw)), draw_(before_.frame.back()) {
  before_.frame.pop_back();
  state_ = stateAfter(before_);
  const Program* program = state_.findProgram(draw_.self);
  if (!program) throw inputError("the draw has no program");
  sources_ = Sources::of(*program);
}

const glsl::Module& StageCounter::parsed(const Sources& sources, Stage stage) const {
  return shaders_.valid(state_.context(draw_.self), sources[stage], stage);
}

glsl::BoundSampling StageCounter::sampling() const {
  glsl::BoundSampling bound;
  for (const SampledTexture& each : sampledTextures(state_, draw_.self)) {
    const Surface* surface = findIn(state_.surfaces, each.texture);
    if (!surface || !surface->base()) continue;
    const Enum minFilter = each.parameter(state_, GL_TEXTURE_MIN_FILTER);
    const bool isNearest =
        minFilter == GL_NEAREST || minFilter == GL_NEAREST_MIPMAP_NEAREST || minFilter == GL_NEAREST_MIPMAP_LINEAR;
    bound[each.variable()] = {isNearest && each.parameter(state_, GL_TEXTURE_MAG_FILTER) == GL_NEAREST,
                              minFilter >= GL_NEAREST_MIPMAP_LINEAR && surface->levelCount() > 1,
                              surface->base()->format->srgb};
  }
  return bound;
}

std::vector<Totals> StageCounter::run(const Sources& sources, Stage stage, const glsl::Readout& readout, Enum equation,
                                      bool tested) {
  using enum Tallies::Kind;
  const Scene before = tested && needsPlainTargets(state_, draw_.self) ? withPlainTargets(before_) : before_;
  // A draw that writes depth hides its own next run, so then each group needs a replay of its own.
  const uint32_t groupsInReplay = tested && writesDepthOrStencil(state_, draw_.self) ? 1 : readout.groups;
  std::vector<Totals> totals;
  std::unique_ptr<Replay> last;
  for (uint32_t first = 0; first < readout.groups; first += groupsInReplay) {
    Writer out(before.start);
    for (const Call& call : before.frame) out.add(call);
    out.context = draw_.self;
    const Tally tally = Tallies().of(out,
                                     stage == Stage::Vertex ? Vertices
                                     : tested               ? TestedFragments
                                                            : Fragments,
                                     readout.targets);
    out.asideUnfed([&] {
      beginTally(out, tally, equation);
      for (uint32_t group = first; group < first + groupsInReplay; ++group) {
        clearTally(out, tally);
        drawReadout(out, draw_, sources, stage, readout, group);
        readTotals(out, tally);
      }
    });
    // The one before lives until this one has its program.
    last = std::make_unique<Replay>(session_.prepare(out.take(), 4.0 * groupsInReplay));
    last->run([&](const Bytes& read) { totals.push_back(Totals::from(read)); });
  }
  return totals;
}

CountedStage StageCounter::count(const Sources& sources, Stage stage, const shader::OperationMix& weights) {
  const glsl::Module& module = parsed(sources, stage);
  const bool hasTests = testedAttachment(state_, draw_.self, GL_DEPTH_ATTACHMENT) ||
                        testedAttachment(state_, draw_.self, GL_STENCIL_ATTACHMENT);
  std::string obstacle;
  if (module.main().effects.discards && writesDepthOrStencil(state_, draw_.self))
    obstacle = "discards, and the draw writes depth or stencil";
  if (module.uses("gl_FragDepth") || module.uses("gl_FragDepthEXT")) obstacle = "writes gl_FragDepth";
  const bool multisampled = framebufferSamples(state_, draw_.self) > 1;
  const Coverage coverage = stage == Stage::Vertex          ? Coverage::EveryIndex
                            : hasTests && !obstacle.empty() ? Coverage::NoEarlyTest
                            : multisampled                  ? Coverage::PixelCentres
                            : hasTests                      ? Coverage::PassingFragments
                                                            : Coverage::All;

  glsl::CountingShader counting = addCounting(module, kMostTallyTargets);
  std::vector<uint64_t> counts;
  bool rounded = false;
  for (const Totals& totals :
       run(sources, stage, counting.readout, GL_FUNC_ADD, stage == Stage::Fragment && hasTests && obstacle.empty())) {
    for (const double sum : totals.sum) counts.push_back(static_cast<uint64_t>(sum));
    rounded = rounded || std::ranges::max(totals.most) >= kMostExactCount;
  }
  return {{module, std::move(counting.plan), counts, weights, sampling()}, coverage, obstacle, rounded};
}

StageCounter::Rounds StageCounter::watchLoops(const Sources& sources, Stage stage, glsl::Loops which, uint32_t limit) {
  const glsl::Module& module = parsed(sources, stage);
  if (!hasLoops(module, which)) return {};
  const Totals totals = run(sources, stage, glsl::watchLoops(module, which, limit), GL_MAX, false).at(0);
  return {static_cast<uint32_t>(totals.most[0]), static_cast<uint32_t>(totals.most[1])};
}

}  // namespace framescope::webgl
