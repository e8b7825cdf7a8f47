#pragma once

#include <memory>

#include "shader/wgsl/profile/stage_profile.hpp"
#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/count_shader.hpp"

namespace framescope::webgpu {

/// A stage's module and entry point. Throws Error(BadInput) if the front end cannot read them.
struct ParsedStage {
  explicit ParsedStage(const StageCode& code);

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
  Coverage coverage = Coverage::All;
  std::string obstacle;
  bool rounded = false;
};

/// In the order of its direct form. Those of an indirect draw are read from the GPU.
std::vector<uint32_t> drawArguments(Session& session, const Model& model, const Event& event);

wgsl::BoundSampling boundSampling(const Model& model, const Event& event);

/// Counts what the shaders of one draw or dispatch run: its own, or others in their place.
class EventCounter {
 public:
  EventCounter(Session& session, const Model& model, const Event& event, const shader::OperationMix& weights,
               wgsl::BoundSampling sampling);

  /// Two bindings of group 0 that neither the event nor the counting uses.
  std::span<const uint32_t> spareBindings() const { return std::span(free_).subspan(2); }
  Rerun rerun() const { return {model_, event_}; }

  /// `parsed` is of one of `shaders`, whose extra bindings were made in `rerun`.
  CountedStage count(Rerun rerun, const Shaders& shaders, const ParsedStage& parsed, CountingFeatures features);
  /// The event with a counting shader that still writes its colours.
  CallStream streamWithAtomics(const Shaders& shaders, const ParsedStage& parsed, bool subgroups);

 private:
  CountingRequest requestFor(const ParsedStage& parsed, CountingFeatures features);

  Session& session_;
  const Model& model_;
  const Event& event_;
  shader::OperationMix weights_;
  wgsl::BoundSampling sampling_;
  std::vector<uint32_t> free_;
};

}  // namespace framescope::webgpu
