#pragma once

#include "webgl/model/model.hpp"
#include "webgl/replay/session.hpp"

namespace framescope::webgl {

/// All that a draw writes and that can be read back.
class DrawOutputs {
 public:
  DrawOutputs(const Model& model, const Event& event);

  /// After a scene that ends with the draw.
  std::vector<Bytes> read(Session& session, Scene scene) const;
  std::vector<OutputDifference> compare(const std::vector<Bytes>& before, const std::vector<Bytes>& after) const;

 private:
  void add(const State& state, const Access& access);

  Calls reads_;
  /// Null for a buffer.
  std::vector<const TextureFormat*> formats_;
};

}  // namespace framescope::webgl
