#pragma once

#include <functional>

#include "webgl/model/state.hpp"

namespace framescope::webgl {

/// A program's two shaders.
struct Sources {
  std::string vertex;
  std::string fragment;

  static Sources of(const Program& program) {
    return {std::string(program.source(Stage::Vertex)), std::string(program.source(Stage::Fragment))};
  }
  std::string& operator[](Stage stage) { return stage == Stage::Vertex ? vertex : fragment; }
  const std::string& operator[](Stage stage) const { return stage == Stage::Vertex ? vertex : fragment; }
  Sources with(Stage stage, std::string text) const;
  void putInto(Program& program) const;
  friend auto operator<=>(const Sources&, const Sources&) = default;
};

/// Writes a scene, and knows at each point what its calls have led to.
class Writer {
 public:
  explicit Writer(const State& start) : scene_{start}, state_(start) {}

  const State& state() const { return state_; }
  const Settings& settings() const { return state_.settings(context); }
  Scene take() { return std::move(scene_); }

  void add(Call call);
  void gl(Op op, Array args = {}) { add({op, context, std::move(args)}); }
  /// A draw once more, as no event.
  void repeat(Call draw);
  void resetPixelStore();
  void moveTo(const Settings& wanted);
  /// Puts the context's settings back afterwards. Changes to objects stay.
  void aside(const std::function<void()>& work);
  /// The same, with transform feedback paused meanwhile.
  void asideUnfed(const std::function<void()>& work);

  /// Adds an object that has been there from the start.
  template <typename T>
  ObjectId define(std::map<ObjectId, T> State::*kind, T object) {
    const ObjectId id = state_.newId();
    scene_.start.lastId = state_.lastId;
    object.context = context;
    (scene_.start.*kind)[id] = (state_.*kind)[id] = std::move(object);
    return id;
  }

  /// Switches to a program that has these shaders, and otherwise all that the one in use has now.
  void useSibling(const Sources& sources, const std::function<void(Program&)>& edit = {});

  /// The one that gl() calls.
  ObjectId context{};

 private:
  Scene scene_;
  State state_;
  std::map<std::pair<ObjectId, Sources>, ObjectId> siblings_;
};

/// `visit` gets each call, with the writer set to its context, and adds whatever is to stand in its place.
Scene rewritten(const Scene& scene, const std::function<void(Writer&, const Call&)>& visit);

/// Only its first calls.
Scene cutAfter(const Scene& scene, size_t calls);
size_t indexOfEvent(const Scene& scene, EventId event);

}  // namespace framescope::webgl
