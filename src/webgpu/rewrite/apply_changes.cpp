#include "webgpu/rewrite/apply_changes.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/units.hpp"
#include "webgpu/rewrite/extended_pipeline.hpp"
#include "webgpu/rewrite/shaders.hpp"
#include "webgpu/rewrite/tunings.hpp"

namespace framescope::webgpu {
namespace {

/// For a variant that differs only in its objects: those that differ are made again beside the originals.
CallStream withChangedObjectsIn(const Model& model, const CallStream& variant, const std::set<EventId>& draws) {
  StreamEditor editor(model);
  std::unordered_map<ObjectId, ObjectId> twins;
  const auto redirect = [&](Call& call) {
    bool redirected = false;
    const auto toTwin = [&](ObjectId& id) {
      const auto twin = twins.find(id);
      if (twin == twins.end()) return;
      id = twin->second;
      redirected = true;
    };
    toTwin(call.self);
    for (Value& argument : call.args) {
      argument.editLeaves([&](Value& leaf) {
        if (auto* id = leaf.getIf<ObjectId>()) toTwin(*id);
      });
    }
    return redirected;
  };
  for (Call call : variant.setup) {
    const Call* original = model.findCreation(call.result);
    const bool differs = call.result != ObjectId::None && (!original || original->args != call.args);
    if (!redirect(call) && !differs) continue;
    if (call.result != ObjectId::None) {
      const ObjectId twin = editor.ids().next();
      twins[std::exchange(call.result, twin)] = twin;
    }
    editor.setup().push_back(std::move(call));
  }
  for (const EventId id : draws) {
    const Event& draw = model.event(id);
    editor.before(draw.call) = editor.after(draw.call) = programCalls(model, draw);
    for (Call& call : editor.before(draw.call)) redirect(call);
  }
  return editor.finish();
}

Variant onlyInDraws(Subject& subject, const Recipe& recipe, const Variant& everywhere, const std::set<EventId>& draws) {
  const Model& model = subject.model;
  for (const EventId id : draws) {
    if (model.event(id).kind != EventKind::Draw)
      throw inputError("{} changes draws, and event {} is none", recipe.name, id);
  }
  if (!everywhere.effects.contains(model.event(*draws.begin()).pass)) {
    Variant variant{withChangedObjectsIn(model, everywhere.stream, draws)};
    for (const EventId id : draws) variant.effects[id] = everywhere.effects.at(id);
    return variant;
  }
  for (const EventId id : draws) {
    for (const Attachment& attachment : attachmentsOf(model, model.event(model.event(id).pass)))
      subject.onlyTargets.insert(attachment.view.texture);
  }
  Variant variant = recipe.apply(subject);
  subject.onlyTargets.clear();
  return variant;
}

Variant withEditedShaders(const Model& model, const Change& change) {
  StreamEditor editor(model);
  Variant variant;
  const auto& edit = std::get<ShaderEdit>(change.parameters);
  const ObjectId module = editor.make(gpu::ShaderModule::New{.label = edit.name, .code = edit.source});
  for (const EventId id : change.target) {
    const Event& event = model.event(id);
    const Shaders shaders = shadersOf(model, event, &change);
    gpu::Pipeline::Copy descriptor = model.pipelineOf(event);
    for (const Stage stage : edit.stages) editStage(descriptor, stage).setModule(module);
    editor.before(event.call) = editor.switchTo(event, editor.pipelineLike(model.pipeline(event), descriptor));
    editor.after(event.call) = programCalls(model, event);
    variant.effects[id] = Effect::on();
    if (!shaders.used) continue;
    // The new automatic layout lacks the bindings that the edit no longer uses.
    for (const Call& set : editor.before(event.call)) {
      if (set.op != Op::setBindGroup) continue;
      gpu::BindGroup::Edit group(*std::ranges::find(editor.setup(), set.arg(1).object(), &Call::result));
      std::erase_if(group.editEntries().list.editElements(), [&](const Value& entry) {
        return !shaders.used->contains({set.arg(0).u32(), gpu::BindGroupEntry(entry).binding()});
      });
    }
  }
  variant.stream = editor.finish();
  return variant;
}

std::shared_ptr<const Variant> applyOne(Subject& subject, const Change& change) {
  if (isTuning(change.kind)) return std::make_shared<Variant>(tuned(subject, change));
  checkChange(change, experiments());
  Variant variant;
  if (change.kind == kShaderChange) {
    variant = withEditedShaders(subject.model, change);
  } else {
    const Recipe& recipe = *std::ranges::find(recipes(), change.kind, &Recipe::name);
    std::shared_ptr<const Variant> everywhere = subject.variants[change.kind].lock();
    if (!everywhere) subject.variants[change.kind] = everywhere = std::make_shared<Variant>(recipe.apply(subject));
    if (change.target.empty()) return everywhere;
    variant = onlyInDraws(subject, recipe, *everywhere, change.target);
  }
  for (const Event* draw : subject.draws()) variant.effects.try_emplace(draw->id, Effect::skipped("is not its target"));
  return std::make_shared<Variant>(std::move(variant));
}

/// `earlier` with one more change.
Variant followedBy(const Variant& earlier, const Change& change, bool hasBc) {
  const auto appliedTo = [&](const CallStream& stream) {
    const Model model(stream);
    Subject subject(model, hasBc);
    return *applyOne(subject, change);
  };
  Variant variant = appliedTo(earlier.stream);
  if (earlier.timed) {
    const Variant timed = appliedTo(*earlier.timed);
    variant.timed = timed.timed.value_or(timed.stream);
  }
  for (const auto& [id, effect] : earlier.effects) {
    const auto [later, isNew] = variant.effects.try_emplace(id, effect);
    if (isNew || !effect.applies) continue;
    later->second = Effect::on(listOfNames({effect.text, later->second.applies ? later->second.text : ""}));
  }
  return variant;
}

}  // namespace

std::shared_ptr<const Variant> applyChanges(Subject& subject, std::span<const Change> changes) {
  if (changes.empty()) return std::make_shared<Variant>(Variant{subject.model.stream()});
  std::shared_ptr<const Variant> variant = applyOne(subject, changes[0]);
  for (const Change& change : changes.subspan(1))
    variant = std::make_shared<Variant>(followedBy(*variant, change, subject.hasBc));
  return variant;
}

}  // namespace framescope::webgpu
