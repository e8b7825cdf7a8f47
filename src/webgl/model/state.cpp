#include "webgl/model/state.hpp"

#include "base/error.hpp"

namespace framescope::webgl {
namespace {

template <typename T>
const T& existing(const T* found, std::string_view kind, ObjectId id) {
  if (!found) throw inputError("the capture has no {} {}, though something refers to it", kind, numberOf(id));
  return *found;
}

}  // namespace

std::vector<std::string> Context::extensions() const {
  std::vector<std::string> names;
  for (const Value& name : descriptor["extensions"].elements()) names.emplace_back(name.text());
  return names;
}

ObjectId State::contextOf(const Call& call) const {
  const Object* object = call.op == Op::contents ? findObject(call.self) : nullptr;
  return object ? object->context : call.self;
}

const Context& State::context(ObjectId id) const { return existing(findIn(contexts, id), "context", id); }
const Surface& State::surface(ObjectId id) const { return existing(findIn(surfaces, id), "texture", id); }

const Object* State::findObject(ObjectId id) const {
  const Object* found = nullptr;
  const auto lookIn = [&](const auto&... maps) { ((found = found ? found : findIn(maps, id)), ...); };
  lookIn(surfaces, buffers, programs, framebuffers, vertexArrays, samplers, feedbacks);
  return found;
}

ObjectId State::buffer(ObjectId id, Enum target) const {
  if (target != GL_ELEMENT_ARRAY_BUFFER) return settings(id).bound(Op::glBindBuffer, target);
  const VertexArray* array = findVertexArray(id);
  return array ? array->indices : ObjectId::None;
}

const Framebuffer* State::findFramebuffer(ObjectId id, Enum target) const {
  return findIn(framebuffers, settings(id).framebuffer(target));
}

const VertexArray* State::findVertexArray(ObjectId id) const {
  return findIn(vertexArrays, settings(id).bound(Op::glBindVertexArray));
}

const Feedback* State::findRunningFeedback(ObjectId id) const {
  const Feedback* feedback = findIn(feedbacks, settings(id).bound(Op::glBindTransformFeedback, GL_TRANSFORM_FEEDBACK));
  return feedback && feedback->active && !feedback->paused ? feedback : nullptr;
}

}  // namespace framescope::webgl
