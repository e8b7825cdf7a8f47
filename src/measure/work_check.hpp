#pragma once

#include <map>
#include <optional>

#include "measure/session.hpp"
#include "webgpu/model/shader_uses.hpp"

namespace framescope::measure {

/// Tells whether an experiment that changed what a draw samples or draws to also changed what its fragment shader runs.
class WorkCheck {
 public:
  /// `baseline` is the unchanged frame in the form in which it is timed.
  WorkCheck(Session& session, const webgpu::Model& model, webgpu::ShaderUses& shaders, CallStream baseline);

  /// False if the shader runs the same statements whatever it samples.
  bool isNeededFor(const frame::Event& draw);
  /// Whether it runs for each sample, so that fewer samples are less work.
  bool shadesEachSample(const frame::Event& draw);
  /// The variant's counted work over the baseline's. Nothing if it cannot be counted.
  std::optional<double> ratio(const CallStream& variant, EventId draw);

 private:
  std::optional<double> workOf(const CallStream& stream, EventId draw);

  Session& session_;
  const webgpu::Model& model_;
  webgpu::ShaderUses& shaders_;
  CallStream baseline_;
  std::map<const wgsl::EntryPoint*, bool> branches_;
  std::map<EventId, std::optional<double>> baselineWork_;
};

}  // namespace framescope::measure
