#include "webgl/replay/loader.hpp"

#include "base/interrupt.hpp"
#include "frame/replay/value_key.hpp"
#include "webgl/rewrite/definitions.hpp"
#include "webgl/rewrite/replay_form.hpp"

namespace framescope::webgl {
namespace {

constexpr uint32_t kAllAspects = kColour | kDepth | kStencil;

}  // namespace

Loader::Loader(Replay& replay)
    : replay_(replay),
      session_(replay.session_),
      start_(replay.scene_.start),
      end_(stateAfter(replay.scene_)),
      used_(resourcesUsed(replay.scene_)) {
  for (const Call& call : replay.scene_.frame) {
    if (call.op == Op::glResizeCanvas) resized_.insert(call.self);
  }
}

/// Contexts come first, and then each object after its parts.
std::vector<ObjectId> Loader::neededObjects() const {
  std::set<ObjectId> named, parts;
  const auto note = [&](const Call& call) { call.forEachObject([&](ObjectId id) { named.insert(id); }); };
  std::ranges::for_each(replay_.scene_.frame, note);
  std::vector<ObjectId> order;
  for (const auto& [id, context] : start_.contexts) {
    order.push_back(id);
    named.insert(context.framebuffer);
    for (const auto& [slot, call] : context.settings.slots()) note(*call);
  }
  for (const ObjectId id : named) {
    for (const ObjectId part : partsOf(start_, id)) parts.insert(part);
    if (start_.surfaces.contains(id) || start_.buffers.contains(id)) parts.insert(id);
  }
  order.insert(order.end(), parts.begin(), parts.end());
  std::ranges::copy_if(named, std::back_inserter(order),
                       [&](ObjectId id) { return !parts.contains(id) && !start_.contexts.contains(id); });
  for (const ObjectId id : order) {
    if (!start_.contexts.contains(id) && !start_.findObject(id))
      throw inputError("the capture has no object {}, though something refers to it", numberOf(id));
  }
  return order;
}

bool Loader::isPartOfCanvas(ObjectId id) const {
  const Surface* surface = findIn(start_.surfaces, id);
  const Framebuffer* framebuffer = findIn(start_.framebuffers, id);
  return (surface && surface->ofCanvas) || (framebuffer && framebuffer->ofCanvas);
}

Loader::Treatment Loader::treatmentOfSurface(ObjectId id, const Surface& surface) const {
  const Surface& after = end_.surface(id);
  if (!surface.hasShapeOf(after) || surface.parameters.size() != after.parameters.size()) return Treatment::Remade;
  const FrameUse* use = findIn(used_, id);
  if (!use || !use->written || !surface.base()) return Treatment::Nothing;
  uint32_t lacking = use->needed & aspectsOf(*surface.base()->format);
  if (!lacking) return Treatment::Replaced;
  for (const Call& step : surface.contents)
    lacking &= step.op == Op::contents ? ~aspectBit(step.arg(0)["aspect"].text()) : 0;
  // Only a new one is as WebGL first gives it.
  return lacking ? Treatment::Remade : Treatment::Refilled;
}

Loader::Treatment Loader::treatmentOf(ObjectId id) const {
  if (start_.contexts.contains(id)) return resized_.contains(id) ? Treatment::Refilled : Treatment::Nothing;
  if (isPartOfCanvas(id)) return Treatment::Refilled;
  if (end_.findObject(id)->deleted != start_.findObject(id)->deleted) return Treatment::Remade;
  if (const Surface* surface = findIn(start_.surfaces, id)) return treatmentOfSurface(id, *surface);
  if (const BufferObject* buffer = findIn(start_.buffers, id)) {
    const FrameUse* use = findIn(used_, id);
    return !use || !use->written ? Treatment::Nothing
           : !buffer->target     ? Treatment::Remade
           : use->needed         ? Treatment::Refilled
                                 : Treatment::Replaced;
  }
  const auto differs = [&](auto kind) {
    return (start_.*kind).contains(id) && (start_.*kind).at(id) != (end_.*kind).at(id);
  };
  const bool changes = differs(&State::framebuffers) || differs(&State::vertexArrays) || differs(&State::samplers) ||
                       differs(&State::feedbacks);
  // It would go on holding the old one, even if the frame itself binds the new one and then takes it out again.
  const auto isRemade = [&](ObjectId part) { return treatments_.at(part) == Treatment::Remade; };
  return changes || std::ranges::any_of(partsOf(start_, id), isRemade) ? Treatment::Remade : Treatment::Nothing;
}

Hash Loader::keyOf(ObjectId id, Treatment treatment) const {
  const Call creation = translated(creationOf(start_, id));
  std::string key = fmt::format("{} {} {} {} ", numberOf(id), nameOf(creation.op), numberOf(creation.self),
                                static_cast<int>(treatment));
  appendKey(key, creation.args);
  if (const BufferObject* buffer = findIn(start_.buffers, id)) {
    appendKey(
        key, Array{buffer->target, buffer->size, buffer->usage, buffer->contents ? Value(*buffer->contents) : Value()});
  } else if (const Surface* surface = findIn(start_.surfaces, id)) {
    appendKey(key, Array{surface->target, surface->samples, surface->fixedLevels});
    for (const auto& [place, level] : surface->levels)
      appendKey(key, Array{place.first, place.second, level.size.toValue(), level.format->name});
    for (const Call& step : surface->contents) appendKey(key, step.args);
    // Their values are set before each run.
    for (const auto& [name, value] : surface->parameters) appendKey(key, name);
  } else if (const Framebuffer* framebuffer = findIn(start_.framebuffers, id)) {
    for (const auto& [point, each] : framebuffer->attachments)
      appendKey(key, Array{point, each.level, each.layer, each.views});
    appendKey(key,
              Array{Array(framebuffer->drawBuffers.begin(), framebuffer->drawBuffers.end()), framebuffer->readBuffer});
  } else if (const VertexArray* array = findIn(start_.vertexArrays, id)) {
    for (const auto& [index, each] : array->attributes)
      appendKey(key, Array{index, each.buffer, each.enabled, each.divisor, each.size, each.type, each.normalised,
                           each.integer, each.stride, each.offset});
  } else if (const Sampler* sampler = findIn(start_.samplers, id)) {
    for (const auto& [name, value] : sampler->parameters) appendKey(key, Array{name, storable(value)});
  } else if (const Feedback* feedback = findIn(start_.feedbacks, id)) {
    for (const auto& [index, bind] : feedback->buffers) appendKey(key, bind.args);
  }
  for (const ObjectId part : partsOf(start_, id))
    appendKey(key, objects_.contains(part) ? objects_.at(part)->id : ObjectId::None);
  return hashOf(asBytes(key));
}

Call Loader::translated(Call call) const {
  const auto playerId = [&](ObjectId id) { return objects_.contains(id) ? objects_.at(id)->id : ObjectId::None; };
  call.self = playerId(call.self);
  call.result = playerId(call.result);
  for (Value& argument : call.args) {
    if (const ObjectId* id = argument.getIf<ObjectId>()) argument = reference(playerId(*id));
  }
  return call;
}

Calls Loader::translated(Calls creations, Writer& out) const {
  std::ranges::move(finishAtRest(out), std::back_inserter(creations));
  for (Call& call : creations) call = translated(std::move(call));
  return creations;
}

bool Loader::share(ObjectId id) {
  const Treatment treatment = treatments_[id] = treatmentOf(id);
  if (isPartOfCanvas(id)) return false;
  const Hash key = keyOf(id, treatment);
  const auto* known = findIn(session_.shared_, key);
  std::shared_ptr<PlayerObject> object = known ? known->lock() : nullptr;
  const bool isNew = !object;
  if (isNew) {
    const Object* described = start_.findObject(id);
    object = std::make_shared<PlayerObject>(*session_.player_, ObjectId{++session_.lastObject_},
                                            described ? objects_.at(described->context) : nullptr);
    made_.emplace_back(key, object);
  }
  replay_.objects_.push_back(objects_[id] = std::move(object));
  return isNew;
}

void Loader::define(Writer& out, ObjectId id) const {
  addStorage(out, start_, id);
  if (treatments_.at(id) == Treatment::Nothing || treatments_.at(id) == Treatment::Remade)
    addStartingContents(out, start_, id, kAllAspects);
  addProperties(out, start_, id);
}

void Loader::putBack(Writer& out, ObjectId id) const {
  const Treatment treatment = treatments_.at(id);
  if (treatment == Treatment::Remade) return define(out, id);
  if (const Context* context = findIn(start_.contexts, id)) {
    if (treatment == Treatment::Refilled)
      out.gl(Op::glResizeCanvas, {context->descriptor["width"], context->descriptor["height"]});
    if (isPartOfCanvas(context->framebuffer)) addCanvasClear(out);
    return;
  }
  const FrameUse* use = findIn(used_, id);
  if (treatment == Treatment::Refilled && start_.buffers.contains(id)) addStorage(out, start_, id);
  if (treatment == Treatment::Refilled && use) addStartingContents(out, start_, id, use->needed);
  if (start_.surfaces.contains(id) || start_.programs.contains(id) || isPartOfCanvas(id))
    addProperties(out, start_, id);
}

void Loader::load() {
  replay_.objects_.clear();
  replay_.programs_.clear();
  const State rest = atRest(start_);
  Writer once(rest), eachRun(rest);
  Calls made, remade;
  for (const ObjectId id : neededObjects()) {
    throwIfInterrupted();
    const Object* object = start_.findObject(id);
    once.context = eachRun.context = object ? object->context : id;
    const bool isNew = share(id), isRemade = treatments_[id] == Treatment::Remade;
    if (isRemade || isNew) (isRemade ? remade : made).push_back(creationOf(start_, id));
    if (isNew && !isRemade) define(once, id);
    putBack(eachRun, id);
  }
  Player& player = *session_.player_;
  player.execute(translated(made, once));
  Calls frame = playableFrame(replay_.scene_);
  for (Call& call : frame) call = translated(std::move(call));
  for (const Calls& calls : {translated(remade, eachRun), frame}) replay_.programs_.push_back(player.load(calls));
  // Only now are the objects known to be good.
  for (const auto& [key, object] : made_) session_.shared_[key] = object;
  replay_.loadedAfterRestarts_ = session_.watchdog_.restarts();
}

}  // namespace framescope::webgl
