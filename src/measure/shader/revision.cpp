#include "measure/shader/revision.hpp"

#include "base/units.hpp"
#include "measure/shader/event_outputs.hpp"
#include "measure/shader/interleaved.hpp"
#include "rewrite/cut.hpp"

namespace framescope::measure {
namespace {

/// Absent unless the front end can read every stage.
decltype(rewrite::Shaders::used) bindingsUsedBy(const rewrite::Shaders& shaders) {
  std::set<std::pair<uint32_t, uint32_t>> used;
  for (const rewrite::StageCode& code : shaders.stages) {
    const wgsl::Module module(code.source);
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    if (!entry) return std::nullopt;
    for (const wgsl::Binding& binding : entry->bindings) used.emplace(binding.group, binding.binding);
  }
  return used;
}

void timeRevision(Session& session, const frame::Model& model, const frame::Event& event,
                  const rewrite::Shaders& revised, double budgetSeconds, Progress& progress, RevisionResult& result) {
  rewrite::Rerun rerun(model, event);
  const std::vector<TimedProgram> variants{{rerun.program(rewrite::shadersOf(model, event))}, {rerun.program(revised)}};
  const InterleavedTimes times = timeInterleaved(session, std::move(rerun), variants, budgetSeconds, progress);
  result.oldMs = times.estimate([](const auto& round) { return round[0]; });
  result.newMs = times.estimate([](const auto& round) { return round[1]; });
  if (!result.oldMs) {
    result.warnings.emplace_back("the adapter gives no timestamps, so the edit is not timed");
    return;
  }
  stats::Pairs pairs{.resolution = std::max(times.clockStepMs, 1e-6)};
  for (const std::vector<double>& round : times.rounds) pairs.add(round[0], round[1]);
  result.ratio = pairedRatio(pairs);
  if (!times.tooShort(std::max(result.oldMs->median, result.newMs.value_or(stats::Estimate{}).median))) return;
  if (result.ratio) result.ratio->significant = false;
  result.warnings.push_back(fmt::format("event {} is too small to time: it takes about {} ms. Try one with more work",
                                        event.id, msText(result.oldMs->median)));
}

}  // namespace

Revision revise(const rewrite::Shaders& original, const std::string& source, const std::string& name,
                std::optional<wgsl::Stage> stage) {
  const wgsl::Module module(source);
  Revision revision{original};
  std::string wanted;
  for (rewrite::StageCode& code : revision.shaders.stages) {
    if (stage && code.stage != stage) continue;
    const std::string attribute = fmt::format("@{}", stageName(code.stage));
    wanted += fmt::format("{}{} {}", wanted.empty() ? "" : " or ", attribute,
                          code.entryPoint.empty() ? "function" : "fn " + code.entryPoint);
    // Text that the front end cannot read goes to the browser, whose compiler has the last word.
    const bool hasEntry = module.valid() ? module.findEntryPoint(code.stage, code.entryPoint) != nullptr
                                         : source.find(attribute) != std::string::npos;
    if (!hasEntry) continue;
    code.source = source;
    code.label = name;
    revision.replaced.push_back(code.stage);
  }
  if (revision.replaced.empty() && !module.valid())
    throw inputError("{} does not compile:\n{}", name, module.errorText(name));
  if (revision.replaced.empty()) throw inputError("{} has no entry point for this event: it needs {}", name, wanted);
  // An edit may drop its last use of a binding, which an automatic layout then lacks.
  revision.shaders.used = bindingsUsedBy(revision.shaders);
  return revision;
}

RevisionResult measureRevision(Session& session, const frame::Model& model, const frame::Event& event,
                               const Revision& revision, double budgetSeconds, Progress& progress) {
  progress.stage("Comparing outputs");
  // While this lives, the other replays share its resources.
  const Replay plain = session.prepare(rewrite::cutAfter(model, event.id));
  const rewrite::Shaders original = rewrite::shadersOf(model, event);
  const EventOutputs outputs(model, event, original);
  const std::vector<Bytes> before = outputs.read(session, original);
  RevisionResult result;
  try {
    result.differences = outputs.compare(before, outputs.read(session, revision.shaders));
  } catch (const ReplayError& error) {
    throw inputError("the edited shader does not compile, or does not fit the pipeline and its bindings:\n{}",
                     error.what());
  }
  if (!result.differences.empty() && !outputs.compare(before, outputs.read(session, original)).empty()) {
    result.unrepeatable = true;
    result.warnings.emplace_back(
        "the original shader's outputs also differ from run to run, so the differences need not come from the edit");
  }
  if (budgetSeconds == 0) return result;
  progress.stage("Timing the edit");
  timeRevision(session, model, event, revision.shaders, budgetSeconds, progress, result);
  return result;
}

}  // namespace framescope::measure
