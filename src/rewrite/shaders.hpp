#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frame/model.hpp"
#include "wgsl/module.hpp"

namespace framescope::rewrite {

struct StageCode {
  wgsl::Stage stage = wgsl::Stage::Compute;
  std::string source;
  /// Empty for the module's only one of this stage.
  std::string entryPoint;
  std::string label;

  /// Tells whether two profiles' line numbers refer to the same text.
  std::string sourceHash() const { return hashOf(asBytes(source)).hex(); }
};

/// A buffer that generated code needs, in group 0.
struct ExtraBinding {
  uint32_t binding = 0;
  /// A GPUBufferBindingType.
  std::string type;
  ObjectId buffer{};
};

/// The shaders with which to run a draw or dispatch.
struct Shaders {
  std::vector<StageCode> stages;
  /// The group and binding of all that they use, where that may be less than the page's own shaders did.
  std::optional<std::set<std::pair<uint32_t, uint32_t>>> used;
  /// The stage that sees the extra bindings.
  wgsl::Stage extraStage = wgsl::Stage::Compute;
  std::vector<ExtraBinding> extras;

  StageCode& operator[](wgsl::Stage stage);
  const StageCode& operator[](wgsl::Stage stage) const;
};

/// The page's own. Throws if the event is no draw or dispatch.
Shaders shadersOf(const frame::Model& model, const frame::Event& event);

/// The lowest bindings of group 0 that the event leaves free.
std::vector<uint32_t> freeBindings(const frame::Model& model, const frame::Event& event, size_t count);

}  // namespace framescope::rewrite
