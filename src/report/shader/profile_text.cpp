#include "report/shader/profile_text.hpp"

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "frame/model.hpp"
#include "report/figures.hpp"
#include "report/shader/stage_text.hpp"
#include "report/shader/wording.hpp"
#include "report/significance.hpp"

namespace framescope::report {
namespace {

constexpr double kSlightShare = 0.02;

std::string stageHeading(const frame::StageProfile& stage) {
  const shader::StageCode& code = stage.code;
  std::string text =
      "\n" + styled(fmt::format("{} shader {}", stageName(code.stage), printable(code.entryPoint)), Style::Bold);
  text += styled(fmt::format("  {}{}source {}\n", printable(code.label), code.label.empty() ? "" : ", ",
                             stage.code.sourceHash().substr(0, 12)),
                 Style::Dim);
  if (!stage.skipped.empty()) return text + "No profile: " + printableLines(stage.skipped) + "\n";
  text += counted(stage.costs.invocations, "invocation");
  if (stage.costs.waveSize > 0) text += fmt::format(" in waves of {:.3g}", stage.costs.waveSize);
  text += fmt::format(", counted. {}\n", coverageText(stage));
  if (stage.sameOutputs) {
    text += *stage.sameOutputs ? "Counting leaves its outputs identical.\n"
                               : "Its outputs differ when it is counted, or from run to run.\n";
  }
  if (stage.ms) text += fmt::format("Time: {}, measured against an empty shader.\n", estimateText(*stage.ms));
  if (!stage.unmeasured.empty()) text += fmt::format("Not timed: {}.\n", printableLines(stage.unmeasured));
  const shader::Cost& cost = stage.costs.cost;
  if (cost.total() == 0) return text;
  return text + fmt::format("Cost, modelled: {:.0f}% active and {:.0f}% waiting ({}).\n",
                            stage.costs.percentOf(cost.active()), stage.costs.percentOf(cost.waiting()),
                            advise::costPartsText(cost));
}

std::string outputsRowText(const frame::Model& model, const frame::OutputDifference& difference) {
  std::string text = fmt::format("  {}: {} of {} differ", printable(model.nameOfResource(difference.resource)),
                                 countText(difference.differing),
                                 counted(difference.total, model.findTexture(difference.resource) ? "texel" : "word"));
  if (difference.largest && difference.mean)
    text += fmt::format(", by {:.3g} on average and {:.3g} at most", *difference.mean, *difference.largest);
  return text + "\n";
}

}  // namespace

std::string shaderProfileText(const frame::Model& model, const frame::ShaderProfile& profile, ShaderView view,
                              ShaderMetric metric) {
  const frame::Event& event = model.event(profile.event);
  std::string text = styled(fmt::format("Event {}: {}", event.id, printable(model.nameOf(event))), Style::Bold);
  if (profile.ms) text += fmt::format(", {} measured", estimateText(*profile.ms));
  text += fmt::format(" on {}\n", printable(profile.adapter.name()));
  text += styled(fmt::format("Modelled costs are counts times {}. They are not hardware samples.\n",
                             calibrationText(profile.calibration)),
                 Style::Dim);
  for (const frame::StageProfile& stage : profile.stages) {
    text += stageHeading(stage);
    if (!stage.skipped.empty()) continue;
    const bool slight =
        profile.stages.size() > 1 && stage.ms && profile.ms && stage.ms->high < kSlightShare * profile.ms->median;
    text += slight && view == ShaderView::Summary
                ? styled("That is little of the event. --by line lists its lines.\n", Style::Dim)
                : stageText(model, stage, view, metric);
  }
  return text;
}

std::string revisionText(const frame::Model& model, const frame::Revision& revision,
                         const frame::RevisionResult& result) {
  std::string text =
      fmt::format("The edit stands in for the {} shader.\n",
                  revision.replaced.size() > 1 ? "vertex and the fragment" : stageName(revision.replaced.at(0)));
  if (result.ratio && result.oldMs && result.newMs) {
    const bool faster = result.ratio->value < 1;
    text += !result.ratio->significant ? styled("No significant change", Style::Bold)
            : faster                   ? styled("Faster", Style::Green)
                                       : styled("Slower", Style::Red);
    text += fmt::format(": the edit takes {} times as long ({} to {}), measured over {}.\n  before  {}\n  after   {}\n",
                        ratioText(result.ratio->value), ratioText(result.ratio->low), ratioText(result.ratio->high),
                        counted(result.oldMs->count, "interleaved pair"), estimateText(*result.oldMs),
                        estimateText(*result.newMs));
    if (!result.ratio->significant) text += whyNotSignificant(*result.ratio) + "\n";
  }
  text += result.differences.empty() ? "The event's outputs are identical.\n" : "The event's outputs differ:\n";
  for (const frame::OutputDifference& difference : result.differences) text += outputsRowText(model, difference);
  return text + "\n";
}

}  // namespace framescope::report
