#pragma once

#include <memory>

#include "measure/session.hpp"
#include "shader/wgsl/profile/stage_profile.hpp"
#include "webgpu/rewrite/count_shader.hpp"

namespace framescope::measure {

/// A stage's module and entry point. Throws Error(BadInput) if the front end cannot read them.
struct ParsedStage {
  explicit ParsedStage(const shader::StageCode& code);

  wgsl::Module module;
  const wgsl::EntryPoint* entry = nullptr;
};

/// Off, these behave as on an adapter that lacks the feature.
struct CountingFeatures {
  bool subgroups = true;
  bool floatBlending = true;
};

/// It points into the ParsedStage that was counted.
struct CountedStage {
  wgsl::CostModel costs;
  webgpu::Coverage coverage = webgpu::Coverage::All;
  std::string obstacle;
  bool rounded = false;
};

wgsl::BoundSampling boundSampling(const webgpu::Model& model, const frame::Event& event);

/// Counts what the shaders of one draw or dispatch run: its own, or others in their place.
class EventCounter {
 public:
  EventCounter(Session& session, const webgpu::Model& model, const frame::Event& event,
               const shader::OperationMix& weights, wgsl::BoundSampling sampling);

  /// Two bindings of group 0 that neither the event nor the counting uses.
  std::span<const uint32_t> spareBindings() const { return std::span(free_).subspan(2); }
  webgpu::Rerun rerun() const { return {model_, event_}; }

  /// `parsed` is of one of `shaders`, whose extra bindings were made in `rerun`.
  CountedStage count(webgpu::Rerun rerun, const webgpu::Shaders& shaders, const ParsedStage& parsed,
                     CountingFeatures features);
  /// The event with a counting shader that still writes its colours.
  CallStream streamWithAtomics(const webgpu::Shaders& shaders, const ParsedStage& parsed, bool subgroups);

 private:
  webgpu::CountingRequest requestFor(const ParsedStage& parsed, CountingFeatures features);
  std::vector<uint32_t> drawArguments();

  Session& session_;
  const webgpu::Model& model_;
  const frame::Event& event_;
  shader::OperationMix weights_;
  wgsl::BoundSampling sampling_;
  std::vector<uint32_t> free_;
};

}  // namespace framescope::measure
