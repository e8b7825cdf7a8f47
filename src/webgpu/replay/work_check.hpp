#pragma once

#include <map>
#include <optional>

#include "webgpu/model/shader_uses.hpp"
#include "webgpu/replay/session.hpp"

namespace framescope::webgpu {

/// Tells whether an experiment that changed what a draw samples or draws to also changed what its fragment shader runs.
class WorkCheck {
 public:
  /// `baseline` is the unchanged frame in the form in which it is timed.
  WorkCheck(Session& session, const Model& model, ShaderUses& shaders, CallStream baseline);

  /// Other textures matter if the shader branches on data, and fewer samples if it runs for each.
  bool mayChange(const Event& draw, Probes probes);
  /// The variant's counted work over the baseline's. Nothing if it cannot be counted.
  std::optional<double> ratio(const CallStream& variant, EventId draw);

 private:
  std::optional<double> workOf(const CallStream& stream, EventId draw);

  Session& session_;
  const Model& model_;
  ShaderUses& shaders_;
  CallStream baseline_;
  std::map<const wgsl::EntryPoint*, bool> branches_;
  std::map<EventId, std::optional<double>> baselineWork_;
};

}  // namespace framescope::webgpu
