#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "shader/wgsl/module.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// A buffer that generated code needs, in group 0.
struct ExtraBinding {
  uint32_t binding = 0;
  gpu::BufferBindingType type;
  ObjectId buffer{};
};

/// The shaders with which to run a draw or dispatch.
struct Shaders {
  std::vector<StageCode> stages;
  /// The group and binding of all that they use, where that may be less than the page's own shaders did.
  std::optional<std::set<std::pair<uint32_t, uint32_t>>> used;
  /// The stage that sees the extra bindings.
  Stage extraStage = Stage::Compute;
  std::vector<ExtraBinding> extras;

  StageCode& operator[](Stage stage);
  const StageCode& operator[](Stage stage) const;
};

/// The page's own, or those after a change of the kind kShaderChange. Throws if the event is no draw or dispatch.
Shaders shadersOf(const Model& model, const Event& event, const Change* change = nullptr);

/// The lowest bindings of group 0 that the event leaves free.
std::vector<uint32_t> freeBindings(const Model& model, const Event& event, size_t count);

}  // namespace framescope::webgpu
