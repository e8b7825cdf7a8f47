#include "webgl/rewrite/writer.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace framescope::webgl {

Sources Sources::with(Stage stage, std::string text) const {
  Sources changed = *this;
  changed[stage] = std::move(text);
  return changed;
}

void Sources::putInto(Program& program) const {
  program.setSource(Stage::Vertex, vertex);
  program.setSource(Stage::Fragment, fragment);
}

void Writer::add(Call call) {
  state_.follow(call);
  scene_.frame.push_back(std::move(call));
}

void Writer::repeat(Call draw) {
  draw.event = 0;
  add(std::move(draw));
}

void Writer::resetPixelStore() {
  const Settings before = settings(), defaults;
  for (const auto& [slot, call] : before.slots()) {
    if (slot.op == Op::glPixelStorei) gl(slot.op, defaults[slot].args);
  }
}

void Writer::moveTo(const Settings& wanted) {
  // One round for what disturbs other settings, one for those, and one to see that all is done.
  constexpr int kMostRounds = 4;
  for (int round = 0; round < kMostRounds; ++round) {
    const Calls steps = settings().stepsTowards(wanted);
    if (steps.empty()) return;
    for (const Call& step : steps) gl(step.op, step.args);
  }
}

void Writer::aside(const std::function<void()>& work) {
  const Settings before = settings();
  work();
  moveTo(before);
}

void Writer::asideUnfed(const std::function<void()>& work) {
  const bool feeds = state_.findRunningFeedback(context) != nullptr;
  if (feeds) gl(Op::glPauseTransformFeedback);
  aside(work);
  if (feeds) gl(Op::glResumeTransformFeedback);
}

void Writer::useSibling(const Sources& sources, const std::function<void(Program&)>& edit) {
  const Program* original = state_.findProgram(context);
  if (!original) throw inputError("the draw has no program");
  ObjectId& id = siblings_[{settings().program(), sources}];
  if (id == ObjectId::None) {
    Program sibling = *original;
    sources.putInto(sibling);
    sibling.edit("varyings", Array{});
    if (edit) edit(sibling);
    id = define(&State::programs, std::move(sibling));
  }
  gl(Op::glUseProgram, {id});
  const Program& sibling = state_.programs.at(id);
  for (size_t index = 0; index < original->uniforms.size(); ++index) {
    if (sibling.uniforms[index].values != original->uniforms[index].values)
      add(original->uniforms[index].setter(context));
  }
  for (const auto& [name, binding] : original->blockBindings) {
    const uint32_t* own = findIn(sibling.blockBindings, name);
    if (!own || *own != binding) gl(Op::glUniformBlockBinding, {id, name, binding});
  }
}

Scene rewritten(const Scene& scene, const std::function<void(Writer&, const Call&)>& visit) {
  Writer out(scene.start);
  for (const Call& call : scene.frame) {
    if (call.event) throwIfInterrupted();
    if (call.op != Op::endFrame) out.context = out.state().contextOf(call);
    visit(out, call);
  }
  return out.take();
}

Scene cutAfter(const Scene& scene, size_t calls) {
  return {scene.start,
          {scene.frame.begin(), scene.frame.begin() + static_cast<ptrdiff_t>(std::min(calls, scene.frame.size()))}};
}

size_t indexOfEvent(const Scene& scene, EventId event) {
  const auto found = std::ranges::find(scene.frame, event, &Call::event);
  if (found == scene.frame.end()) throw inputError("the changed frame has no event {}", event);
  return found - scene.frame.begin();
}

}  // namespace framescope::webgl
