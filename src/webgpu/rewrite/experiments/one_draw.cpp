#include "webgpu/rewrite/experiments/one_draw.hpp"

#include <utility>

#include "webgpu/rewrite/extended_pipeline.hpp"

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

}  // namespace

CallStream onlyInDraws(Subject& subject, const Experiment& experiment, const Variant& everywhere,
                       const std::set<EventId>& draws) {
  const Model& model = subject.model;
  if (!everywhere.effects.contains(model.event(*draws.begin()).pass))
    return withChangedObjectsIn(model, everywhere.stream, draws);
  for (const EventId id : draws) {
    for (const Attachment& attachment : attachmentsOf(model, model.event(model.event(id).pass)))
      subject.onlyTargets.insert(attachment.view.texture);
  }
  CallStream stream = experiment.apply(subject).stream;
  subject.onlyTargets.clear();
  return stream;
}

}  // namespace framescope::webgpu
