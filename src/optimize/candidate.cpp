#include "optimize/candidate.hpp"

#include <algorithm>

namespace framescope::optimize {
namespace {

std::pair<std::string, std::string> keyOfStage(const shader::StageCode& code) {
  return {code.sourceHash(), fmt::format("{} {}", stageName(code.stage), code.entryPoint)};
}

}  // namespace

ShaderTexts::ShaderTexts(const frame::Model& model) : model_(model) {
  std::map<ObjectId, std::vector<Stage*>> byPipeline;
  for (const frame::Event& event : model.events()) {
    if (!event.isWork() || model.pipeline(event) == ObjectId::None) continue;
    const auto [known, isNew] = byPipeline.try_emplace(model.pipeline(event));
    for (const shader::StageCode& code : isNew ? model.stagesOf(event) : std::vector<shader::StageCode>{}) {
      const auto [stage, isUnseen] = stages_.try_emplace(keyOfStage(code), Stage{code});
      if (isUnseen) stage->second.program = model.outlineOf(code);
      known->second.push_back(&stage->second);
    }
    for (Stage* stage : known->second) stage->events.push_back(&event);
  }
}

const ShaderTexts::Stage& ShaderTexts::stageOf(const shader::StageCode& code) const {
  return stages_.at(keyOfStage(code));
}

std::optional<ShaderEdits> ShaderTexts::completed(ShaderEdits edits) const {
  for (const auto& [key, stage] : stages_) {
    const auto own = edits.find(key.first);
    if (own == edits.end() || !stage.program) continue;
    shader::StageCode edited = stage.code;
    edited.source = withEdits(edited.source, own->second);
    const auto after = model_.outlineOf(edited);
    if (!after) return std::nullopt;
    std::ranges::move(shader::mentionsOfLostBindings(*stage.program, *after), std::back_inserter(own->second));
  }
  return edits;
}

double Profile::shareOf(const frame::Event& event) const {
  // With no timestamps nothing says where the time is, so all work is worth trying.
  if (timing.method == measure::TimingMethod::WallClock) return 0.5;
  return shareOfFrame(model, timing, medianMs(timing, event.id)) / model.framesOrOne();
}

bool conflict(const Option& one, const Option& other) {
  for (const auto& [hash, edits] : one.edits) {
    const auto others = other.edits.find(hash);
    if (others == other.edits.end()) continue;
    for (const shader::TextEdit& edit : edits) {
      if (std::ranges::any_of(others->second, [&](const shader::TextEdit& each) { return each.overlaps(edit); }))
        return true;
    }
  }
  return false;
}

}  // namespace framescope::optimize
