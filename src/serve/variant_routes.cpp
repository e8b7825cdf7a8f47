// The picture that an experiment gives, beside the baseline. It is replayed when it is asked for.
#include <algorithm>

#include "base/json.hpp"
#include "report/figures.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

struct VariantPictures {
  Bytes baselinePng;
  Bytes variantPng;
  frame::PictureChange change;
};

VariantPictures replayVariant(Gpu& gpu, const webgpu::Model& model, const frame::Experiment& experiment) {
  const auto plain = gpu.backend().hold(model);
  const auto bench = gpu.backend().openWorkbench(model);
  const auto variant = bench->apply({{std::string(experiment.name)}});
  if (std::ranges::none_of(variant->effects(), [](const auto& entry) { return entry.second.applies; }))
    throw inputError("{} finds nothing to change in this frame", experiment.name);
  const std::optional<Image>& baseline = bench->picture();
  if (!baseline) throw inputError("the frame draws no colour, so there is no picture");
  const frame::VariantLook look = variant->look();
  if (!look.picture || !look.change) throw inputError("{} has no picture: {}", experiment.name, look.unseen);
  return {encodePng(*baseline), encodePng(*look.picture), *look.change};
}

std::shared_ptr<const VariantPictures> picturesOf(Workspace& workspace, const Question& question) {
  constexpr uint64_t kUsualBytes = 16 << 20;
  const std::string name = question.text("name");
  const auto experiment = std::ranges::find(workspace.model.experiments(), name, &frame::Experiment::name);
  if (experiment == workspace.model.experiments().end()) throw inputError("there is no experiment '{}'", name);
  return workspace.jobs.ask(
      question, {"variant " + name, "Drawing the changed frame", kUsualBytes},
      [&model = workspace.model, experiment](Gpu& gpu) { return replayVariant(gpu, model, *experiment); });
}

}  // namespace

void addVariantRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /variant"] = [&workspace](const Question& question) {
    return jsonAnswer(report::pictureJson(picturesOf(workspace, question)->change));
  };
  routes["GET /variant.png"] = [&workspace](const Question& question) {
    const auto pictures = picturesOf(workspace, question);
    return bytesAnswer(question.has("baseline") ? pictures->baselinePng : pictures->variantPng, "image/png");
  };
}

}  // namespace framescope::serve
