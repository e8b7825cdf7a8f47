#pragma once

#include <utility>

#include "webgl/model/objects.hpp"
#include "webgl/model/settings.hpp"

namespace framescope::webgl {

struct Context {
  /// That of gl.createContext in docs/file-format.md.
  Value descriptor;
  Settings settings;
  /// Of its canvas. `depth` has no level if the canvas has neither depth nor stencil.
  ObjectId colour{};
  ObjectId depth{};
  /// What stands for null in the calls that bind each. flatten() adds them.
  ObjectId framebuffer{};
  ObjectId vertexArray{};
  ObjectId feedback{};

  uint32_t version() const { return descriptor["version"].u32() == 1 ? 1 : 2; }
  bool attribute(std::string_view name) const { return descriptor["attributes"][name].flag(); }
  std::vector<std::string> extensions() const;
};

/// All of a page's contexts and objects at one moment. Look-ups that are not named find throw Error(BadInput).
struct State {
  std::map<ObjectId, Context> contexts;
  std::map<ObjectId, Surface> surfaces;
  std::map<ObjectId, BufferObject> buffers;
  std::map<ObjectId, Framebuffer> framebuffers;
  std::map<ObjectId, VertexArray> vertexArrays;
  std::map<ObjectId, Sampler> samplers;
  std::map<ObjectId, Feedback> feedbacks;
  std::map<ObjectId, Program> programs;
  uint32_t lastId = 0;

  /// Does what the call does, apart from contents. Gives false for one that set only what was set already.
  bool follow(const Call& call);
  ObjectId newId() { return ObjectId{++lastId}; }

  /// A `contents` step is made on its resource, and any other call on its context.
  ObjectId contextOf(const Call& call) const;
  const Context& context(ObjectId id) const;
  const Settings& settings(ObjectId id) const { return context(id).settings; }
  const Surface& surface(ObjectId id) const;
  const Object* findObject(ObjectId id) const;

  // What a context has bound.
  ObjectId buffer(ObjectId id, Enum target) const;
  const Framebuffer* findFramebuffer(ObjectId id, Enum target = GL_DRAW_FRAMEBUFFER) const;
  const VertexArray* findVertexArray(ObjectId id) const;
  const Program* findProgram(ObjectId id) const { return findIn(programs, settings(id).program()); }
  /// Null unless it is under way and not paused.
  const Feedback* findRunningFeedback(ObjectId id) const;
};

/// A flat stream as replays and rewrites take it: how everything starts, and the calls from there.
struct Scene {
  State start;
  Calls frame;
};

/// Calls `visit` with each call of the frame and the state just before it. Gives the state after them.
template <typename Visit>
State walk(const Scene& scene, const Visit& visit, size_t calls = SIZE_MAX) {
  State state = scene.start;
  for (size_t index = 0; index < std::min(calls, scene.frame.size()); ++index) {
    visit(scene.frame[index], std::as_const(state));
    state.follow(scene.frame[index]);
  }
  return state;
}

inline State stateAfter(const Scene& scene, size_t calls = SIZE_MAX) {
  return walk(
      scene, [](const Call&, const State&) {}, calls);
}

}  // namespace framescope::webgl
