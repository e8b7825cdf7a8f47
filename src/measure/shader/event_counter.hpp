#pragma once

#include <memory>

#include "measure/session.hpp"
#include "rewrite/count_shader.hpp"
#include "wgsl/profile/stage_profile.hpp"

namespace framescope::measure {

/// A stage's module and entry point. Throws Error(BadInput) if the front end cannot read them.
struct ParsedStage {
  explicit ParsedStage(const rewrite::StageCode& code);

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
  rewrite::Coverage coverage = rewrite::Coverage::All;
  std::string obstacle;
  bool rounded = false;
};

wgsl::BoundSampling boundSampling(const frame::Model& model, const frame::Event& event);

/// Counts what the shaders of one draw or dispatch run: its own, or others in their place.
class EventCounter {
 public:
  EventCounter(Session& session, const frame::Model& model, const frame::Event& event,
               const wgsl::OperationMix& weights, wgsl::BoundSampling sampling);

  /// Two bindings of group 0 that neither the event nor the counting uses.
  std::span<const uint32_t> spareBindings() const { return std::span(free_).subspan(2); }
  rewrite::Rerun rerun() const { return {model_, event_}; }

  /// `parsed` is of one of `shaders`, whose extra bindings were made in `rerun`.
  CountedStage count(rewrite::Rerun rerun, const rewrite::Shaders& shaders, const ParsedStage& parsed,
                     CountingFeatures features);
  /// The event with a counting shader that still writes its colours.
  CallStream streamWithAtomics(const rewrite::Shaders& shaders, const ParsedStage& parsed, bool subgroups);

 private:
  rewrite::CountingRequest requestFor(const ParsedStage& parsed, CountingFeatures features);
  std::vector<uint32_t> drawArguments();

  Session& session_;
  const frame::Model& model_;
  const frame::Event& event_;
  wgsl::OperationMix weights_;
  wgsl::BoundSampling sampling_;
  std::vector<uint32_t> free_;
};

}  // namespace framescope::measure
