// The rewrites of each costly shader, as things to try on the frame.
#include <algorithm>

#include "advise/line_origin.hpp"
#include "frame/sources.hpp"
#include "optimize/candidate.hpp"

namespace framescope::optimize {
namespace {

using shader::Stage;

/// A draw's time is not split between its stages, and most of it is usually the fragments'.
constexpr double kShareOfVertices = 0.3;
constexpr double kChanceOfDropping = 0.3;

/// The one vertex shader that goes with a fragment shader, and with no other. Null if there is none such.
const ShaderTexts::Stage* partnerOf(const Profile& profile, const ShaderTexts::Stage& fragment) {
  if (fragment.code.stage != Stage::Fragment) return nullptr;
  const ShaderTexts::Stage& vertex = profile.shaders.stageOf(profile.model.stagesOf(*fragment.events[0]).at(0));
  return vertex.program && vertex.events == fragment.events ? &vertex : nullptr;
}

Option optionFor(const Profile& profile, const ShaderTexts::Stage& stage, const ShaderTexts::Stage* vertex,
                 shader::RewriteOption rewrite) {
  const std::string hash = stage.code.sourceHash();
  Option option{
      .text = std::move(rewrite.text), .edits = {{hash, std::move(rewrite.edits)}}, .needs = std::move(rewrite.needs)};
  if (!rewrite.vertexEdits.empty()) option.edits[vertex->code.sourceHash()] = std::move(rewrite.vertexEdits);
  for (const shader::Range range : rewrite.copied) option.copied.emplace_back(hash, range);
  if (!rewrite.workgroupSize || !stage.program->freeWorkgroup) return option;
  const frame::Regroup regroup{stage.program->freeWorkgroup->size, *rewrite.workgroupSize};
  frame::Change change{frame::tuning::kDispatchSize, {}, regroup};
  std::set<const capture::StackFrame*> places;
  for (const frame::Event* event : stage.events) {
    change.target.insert(event->id);
    if (places.insert(profile.model.placeOf(*event)).second)
      option.scriptEdits.push_back({ScriptEdit::Kind::Regroup, profile.model.placeOf(*event), regroup});
  }
  option.change = std::move(change);
  return option;
}

}  // namespace

std::vector<Candidate> shaderCandidates(const Profile& profile) {
  std::vector<Candidate> candidates;
  for (const auto& [key, stage] : profile.shaders.stages()) {
    double share = 0;
    std::set<EventId> passes;
    for (const frame::Event* event : stage.events) {
      share += profile.isWorthChanging(*event) ? profile.shareOf(*event) : 0;
      passes.insert(event->pass);
    }
    share = std::min(share, 1.0) * (stage.code.stage == Stage::Vertex ? kShareOfVertices : 1);
    const auto isUnrepeatable = [&](const frame::Event* event) { return profile.unrepeatable.contains(event->id); };
    if (!stage.program || share < kLeastGain || std::ranges::any_of(stage.events, isUnrepeatable)) continue;
    const ShaderTexts::Stage* vertex = partnerOf(profile, stage);
    const shader::LineIndex lines(stage.code.source);
    const advise::LineOrigins origins(profile.model, stage.code);
    for (shader::Rewrite& rewrite :
         shader::rewritesOf(*stage.program, vertex ? vertex->program.get() : nullptr, 2 * kLeastGain / share)) {
      const uint32_t line = lines.lineOf(rewrite.offset);
      const advise::LineOrigin origin = origins.of({.line = line});
      // Most of what a shader works out does show.
      const double chance = rewrite.kind.starts_with("dropped") ? kChanceOfDropping : 1;
      Candidate& candidate = candidates.emplace_back(
          Candidate{.kind = rewrite.kind, .promise = chance * share * rewrite.share, .passes = passes});
      candidate.where =
          fmt::format("the {} shader of {}", stageName(stage.code.stage), profile.model.nameOf(*stage.events[0]));
      candidate.source = frame::sourceOf(origin.place);
      candidate.alwaysSame = rewrite.alwaysSame;
      const std::string& engine = profile.model.origins().engine;
      candidate.how = fmt::format(
          "Make it on line {} of the shader of event {}{}.", line, stage.events[0]->id,
          origin.place || engine.empty()
              ? ""
              : fmt::format(", which {} generates{}", engine, origin.feature.empty() ? "" : " for " + origin.feature));
      for (shader::RewriteOption& option : rewrite.options)
        candidate.options.push_back(optionFor(profile, stage, vertex, std::move(option)));
    }
  }
  return candidates;
}

ShaderEdits zeroUniformsRaised(const ShaderTexts& shaders) {
  ShaderEdits all;
  for (const auto& [key, stage] : shaders.stages()) {
    if (!stage.program || stage.code.stage != Stage::Fragment) continue;
    ShaderEdits own{{key.first, shader::withZeroUniformsRaised(*stage.program)}};
    if (!own[key.first].empty() && shaders.completed(own))
      std::ranges::move(own[key.first], std::back_inserter(all[key.first]));
  }
  return all;
}

}  // namespace framescope::optimize
