#pragma once

#include "frame/replay/shader_times.hpp"
#include "webgl/model/model.hpp"
#include "webgl/replay/session.hpp"

namespace framescope::webgl {

/// Bounds the open loops of a changed frame by what those of the unchanged one need.
class FrameLoops {
 public:
  /// Replays the unchanged frame, if it has such loops.
  FrameLoops(Session& session, const Model& model);

  Scene guarded(Scene scene) const;
  /// The loop that reaches its bound, in words; empty if none does.
  std::string overrunIn(const Scene& scene);

 private:
  struct Watched {
    EventId event = 0;
    Stage stage = Stage::Vertex;
    uint32_t rounds = 0;
    uint32_t line = 0;
  };

  /// One for each shader that has open loops, with the first draw that runs it.
  std::vector<Watched> watch(const Scene& scene);

  Session& session_;
  const Model& model_;
  std::map<Stage, uint32_t> limits_;
};

/// Throws Error(BadInput) if a loop of the draw's edited shaders does not end. `upToDraw` has the original ones.
void refuseRunaway(Session& session, const Model& model, const Scene& upToDraw, const ShaderEdit& edit);

}  // namespace framescope::webgl
