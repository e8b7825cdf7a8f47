#include "webgl/replay/frame_loops.hpp"

#include "webgl/replay/stage_counter.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

bool hasOpenLoops(const glsl::Module& module) { return module.valid() && hasLoops(module, glsl::Loops::Open); }

}  // namespace

FrameLoops::FrameLoops(Session& session, const Model& model) : session_(session), model_(model) {
  std::map<Stage, uint32_t> most;
  for (const Stage stage : kStages) limits_[stage] = glsl::kHighestLoopLimit;
  for (const Watched& each : watch(model.scene())) most[each.stage] = std::max(most[each.stage], each.rounds);
  for (const Stage stage : kStages) limits_[stage] = limitAbove(most[stage], 4);
}

Scene FrameLoops::guarded(Scene scene) const {
  for (auto& [id, program] : scene.start.programs) {
    for (const Stage stage : kStages) {
      const glsl::Module& module = model_.shaders().of(scene.start, program, stage);
      if (hasOpenLoops(module)) program.setSource(stage, guardLoops(module, glsl::Loops::Open, limits_.at(stage)));
    }
  }
  return scene;
}

std::vector<FrameLoops::Watched> FrameLoops::watch(const Scene& scene) {
  std::map<std::pair<ObjectId, Stage>, glsl::Readout> readouts;
  for (const auto& [id, program] : scene.start.programs) {
    for (const Stage stage : kStages) {
      const glsl::Module& module = model_.shaders().of(scene.start, program, stage);
      if (hasOpenLoops(module)) readouts[{id, stage}] = watchLoops(module, glsl::Loops::Open, limits_.at(stage));
    }
  }
  if (readouts.empty()) return {};
  // Only the last call, which this adds, knows all the tallies.
  Scene whole = guarded(scene);
  whole.frame.push_back({Op::endFrame});
  Tallies tallies;
  std::vector<std::pair<Tally, Watched>> kept;
  Scene watching = rewritten(whole, [&](Writer& out, const Call& call) {
    for (const Stage stage : kStages) {
      const ObjectId program = isDraw(call.op) && call.event ? out.settings().program() : ObjectId::None;
      const glsl::Readout* readout = findIn(readouts, {program, stage});
      if (!readout) continue;
      const auto kind = stage == Stage::Vertex ? Tallies::Kind::Vertices : Tallies::Kind::Fragments;
      const Tally tally = tallies.of(out, kind, 1, uint64_t{2} * numberOf(program) + static_cast<uint64_t>(stage));
      if (std::ranges::none_of(kept, [&](const auto& each) { return each.first.textures == tally.textures; })) {
        clearTally(out, tally);
        kept.emplace_back(tally, Watched{call.event, stage});
      }
      out.asideUnfed([&] {
        beginTally(out, tally, GL_MAX);
        drawReadout(out, call, Sources::of(whole.start.programs.at(program)), stage, *readout, 0);
      });
    }
    out.add(call);
    for (const auto& [tally, watched] : &call == &whole.frame.back() ? kept : decltype(kept){}) readTotals(out, tally);
  });
  std::vector<Watched> found;
  // A tally has no depth, so hidden fragments run too.
  constexpr double kWorkOfWatching = 8;
  session_.prepare(std::move(watching), kWorkOfWatching).run([&](const Bytes& read) {
    Watched& each = found.emplace_back(kept.at(found.size()).second);
    each.rounds = static_cast<uint32_t>(Totals::from(read).most[0]);
    each.line = static_cast<uint32_t>(Totals::from(read).most[1]);
  });
  return found;
}

std::string FrameLoops::overrunIn(const Scene& scene) {
  for (const Watched& each : watch(scene)) {
    if (each.line == 0) continue;
    return LoopOverrun{each.line, each.rounds}.text(
        fmt::format(" of the shader of {} (event {})", model_.nameOf(model_.event(each.event)), each.event));
  }
  return "";
}

void refuseRunaway(Session& session, const Model& model, const Scene& upToDraw, const ShaderEdit& edit) {
  constexpr uint32_t kRoomForEdits = 64;
  StageCounter counter(session, model.shaders(), upToDraw);
  Sources edited = counter.sources();
  for (const Stage stage : edit.stages) edited[stage] = edit.source;
  const Context& context = upToDraw.start.context(upToDraw.frame.back().self);
  for (const Stage stage : kStages) {
    // What cannot be read is left to the clock.
    const glsl::Module& module = model.shaders().of(context, edited[stage], stage);
    if (stage < std::ranges::min(edit.stages) || !module.valid() || !hasLoops(module, glsl::Loops::All)) continue;
    const bool knowsOriginal = model.shaders().of(context, counter.sources()[stage], stage).valid();
    const uint32_t before =
        knowsOriginal ? counter.watchLoops(counter.sources(), stage, glsl::Loops::All, glsl::kHighestLoopLimit).most
                      : 0;
    const auto [rounds, line] = counter.watchLoops(edited, stage, glsl::Loops::All, limitAbove(before, kRoomForEdits));
    if (line > 0) throw LoopOverrun{line, rounds}.inEdit(stage);
  }
}

}  // namespace framescope::webgl
