#pragma once

#include "shader/glsl/profile/cost_model.hpp"
#include "shader/glsl/profile/loop_guard.hpp"
#include "webgl/model/shaders.hpp"
#include "webgl/replay/session.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {

struct CountedStage {
  glsl::CostModel costs;
  Coverage coverage = Coverage::All;
  std::string obstacle;
  bool rounded = false;
};

/// Runs the last call of a scene, a draw, with shaders that count. Its methods throw Error(BadInput) for a shader that
/// cannot be read.
class StageCounter {
 public:
  StageCounter(Session& session, const ShaderCache& shaders, Scene upToDraw);

  /// The draw's own.
  const Sources& sources() const { return sources_; }
  const glsl::Module& parsed(const Sources& sources, Stage stage) const;
  CountedStage count(const Sources& sources, Stage stage, const shader::OperationMix& weights);

  struct Rounds {
    /// Of any one invocation.
    uint32_t most = 0;
    /// Of a loop that was stopped at the limit, or 0.
    uint32_t line = 0;
  };
  Rounds watchLoops(const Sources& sources, Stage stage, glsl::Loops which, uint32_t limit);

 private:
  /// Four for each target of each group. With `tested`, only of the fragments that pass.
  std::vector<Totals> run(const Sources& sources, Stage stage, const glsl::Readout& readout, Enum equation,
                          bool tested);
  glsl::BoundSampling sampling() const;

  Session& session_;
  const ShaderCache& shaders_;
  /// Without the draw.
  Scene before_;
  Call draw_;
  State state_;
  Sources sources_;
};

/// With room to spare above what the unchanged shaders need.
inline uint32_t limitAbove(uint32_t rounds, uint32_t factor) {
  return static_cast<uint32_t>(
      std::clamp<uint64_t>(uint64_t{factor} * rounds, uint64_t{64} * factor, glsl::kHighestLoopLimit));
}

}  // namespace framescope::webgl
