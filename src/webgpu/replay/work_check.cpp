#include "webgpu/replay/work_check.hpp"

#include <algorithm>

#include "shader/wgsl/profile/loop_guard.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "webgpu/replay/shader/event_counter.hpp"

namespace framescope::webgpu {

WorkCheck::WorkCheck(Session& session, const Model& model, ShaderUses& shaders, CallStream baseline)
    : session_(session), model_(model), shaders_(shaders), baseline_(std::move(baseline)) {}

bool WorkCheck::mayChange(const Event& draw, Probes probes) {
  const StageShader shader = shaders_.stage(model_.pipeline(draw), Stage::Fragment);
  if (probes != Probes::Textures) {
    return shader.entry && std::ranges::any_of(shader.entry->inputs, [](const wgsl::IoVariable& input) {
             return input.builtin == "sample_index" || input.sampling == "sample";
           });
  }
  if (!shader.entry) return true;
  const auto [found, isNew] = branches_.try_emplace(shader.entry);
  if (isNew) found->second = branchesOnData(*shader.module, *shader.entry);
  return found->second;
}

std::optional<double> WorkCheck::ratio(const CallStream& variant, EventId draw) {
  if (!baselineWork_.contains(draw)) baselineWork_[draw] = workOf(baseline_, draw);
  const std::optional<double> before = baselineWork_[draw];
  if (!before || *before == 0) return std::nullopt;
  const std::optional<double> after = workOf(variant, draw);
  return after ? std::optional(*after / *before) : std::nullopt;
}

std::optional<double> WorkCheck::workOf(const CallStream& stream, EventId draw) {
  try {
    const Model model(stream);
    const Shaders shaders = shadersOf(model, model.event(draw));
    // A fetch weighs the same in both, whatever the experiment did to its texture or sampler.
    EventCounter counter(session_, model, model.event(draw), wgsl::typicalWeights(), {});
    const ParsedStage parsed(shaders[Stage::Fragment]);
    return counter.count(counter.rerun(), shaders, parsed, {.subgroups = false}).costs.costs().cost.total();
  } catch (const ReplayError&) {
    return std::nullopt;
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BadInput) throw;
    return std::nullopt;
  }
}

}  // namespace framescope::webgpu
