#include "measure/shader/revision.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/units.hpp"
#include "measure/shader/event_outputs.hpp"
#include "measure/shader/interleaved.hpp"
#include "measure/shader/stage_loops.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::measure {
namespace {

/// Absent unless the front end can read every stage.
decltype(webgpu::Shaders::used) bindingsUsedBy(const webgpu::Shaders& shaders) {
  std::set<std::pair<uint32_t, uint32_t>> used;
  for (const shader::StageCode& code : shaders.stages) {
    const wgsl::Module module(code.source);
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    if (!entry) return std::nullopt;
    for (const wgsl::Binding& binding : entry->bindings) used.emplace(binding.group, binding.binding);
  }
  return used;
}

void timeRevision(Session& session, const webgpu::Model& model, const frame::Event& event,
                  const webgpu::Shaders& revised, double budgetSeconds, Progress& progress, RevisionResult& result) {
  webgpu::Rerun rerun(model, event);
  const std::vector<TimedProgram> variants{{rerun.program(webgpu::shadersOf(model, event))}, {rerun.program(revised)}};
  const InterleavedTimes times = timeInterleaved(session, std::move(rerun), variants, budgetSeconds, progress);
  result.oldMs = times.estimate([](const auto& round) { return round[0]; });
  result.newMs = times.estimate([](const auto& round) { return round[1]; });
  if (!times.givenUp.empty()) throw inputError("the edited shader was given up: {}", times.givenUp.begin()->second);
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

/// An edit may well loop longer than the original, within reason. Nothing, too, if the edit cannot be run with guards.
std::optional<LoopOverrun> overrunOfEdit(EventCounter& counter, const webgpu::Shaders& original,
                                         const webgpu::Shaders& edited, shader::Stage stage) {
  constexpr uint32_t kLeastLimit = 4096;
  try {
    const std::optional<LoopOverrun> overrun = findOverrun(counter, edited, stage, kLeastLimit);
    const wgsl::LoopLimits limits = overrun ? measureLoopLimits(counter, original, stage) : wgsl::LoopLimits{};
    const uint32_t limit = limits.empty() ? 0 : std::ranges::max(limits);
    return limit > kLeastLimit ? findOverrun(counter, edited, stage, limit) : overrun;
  } catch (const ReplayTimeout&) {
    throw;
  } catch (const Error& error) {
    if (stopsMeasuring(error)) throw;
    // The browser's message is clearer for the user's own text, which runs next, under the clock.
    return std::nullopt;
  }
}

/// Runs the edit with guards, before it is run without.
void refuseRunaway(Session& session, const webgpu::Model& model, const frame::Event& event,
                   const webgpu::Shaders& original, const Revision& revision) {
  EventCounter counter(session, model, event, wgsl::typicalWeights(), {});
  for (const shader::StageCode& code : revision.shaders.stages) {
    if (code.stage < revision.replaced.front()) continue;
    if (const auto overrun = overrunOfEdit(counter, original, revision.shaders, code.stage)) {
      throw inputError(
          "the edit was not measured: in the {} shader, {}. Check what ends it, or give it a fixed number of rounds",
          stageName(code.stage), overrun->text());
    }
  }
}

/// All of a module that one entry point runs, to tell whether an edit reaches it.
std::string textRunBy(const wgsl::Module& module, const wgsl::EntryPoint& entry) {
  std::vector<std::string_view> parts;
  for (const wgsl::Decl* decl : entry.uses) parts.push_back(decl->range.of(module.source()));
  std::ranges::sort(parts);
  std::string text = fmt::format("{}", fmt::join(parts, "\n"));
  std::erase(text, '\r');
  return text;
}

/// Throws if the edit seems meant for a stage whose entry point it lacks.
void refuseMistypedEntry(const wgsl::Module& edit, const wgsl::Module& before, const shader::StageCode& code,
                         const std::string& name) {
  const wgsl::EntryPoint* wanted = before.findEntryPoint(code.stage, code.entryPoint);
  const std::string_view wantedName = wanted ? wanted->name : code.entryPoint, stage = stageName(code.stage);
  for (const wgsl::EntryPoint& entry : edit.entryPoints()) {
    if (entry.stage != code.stage || before.findEntryPoint(code.stage, entry.name)) continue;
    throw inputError("{0} has the {1} entry point '{2}', but this event runs '{3}'. It needs @{1} fn {3}", name, stage,
                     entry.name, wantedName);
  }
  if (std::ranges::count(edit.declarations(), wantedName, &wgsl::Decl::name) > 0)
    throw inputError(
        "{0} has '{2}', which this event runs, but not as its one {1} entry point. Mark it, and no other, @{1}", name,
        stage, wantedName);
}

}  // namespace

Revision revise(const webgpu::Shaders& original, const std::string& source, const std::string& name,
                std::optional<shader::Stage> stage) {
  const wgsl::Module module(source);
  Revision revision{original};
  std::string wanted, kept;
  bool changesWhatRuns = !module.valid();
  for (shader::StageCode& code : revision.shaders.stages) {
    if (stage && code.stage != stage) continue;
    const std::string attribute = fmt::format("@{}", stageName(code.stage));
    wanted += fmt::format("{}{} {}", wanted.empty() ? "" : " or ", attribute,
                          code.entryPoint.empty() ? "function" : "fn " + code.entryPoint);
    // Text that the front end cannot read goes to the browser, whose compiler has the last word.
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    const wgsl::Module before(code.source);
    if (module.valid() ? !entry : source.find(attribute) == std::string::npos) {
      refuseMistypedEntry(module, before, code, name);
      kept = stageName(code.stage);
      continue;
    }
    const wgsl::EntryPoint* old = before.findEntryPoint(code.stage, code.entryPoint);
    changesWhatRuns = changesWhatRuns || !old || !entry || textRunBy(module, *entry) != textRunBy(before, *old);
    code.source = source;
    code.label = name;
    revision.replaced.push_back(code.stage);
  }
  // Broken text may have lost a stage's attribute, and the rest of it must not pass for the whole edit.
  if (!module.valid() &&
      (revision.replaced.empty() || (!kept.empty() && original.stages[0].source == original.stages.back().source)))
    throw inputError("{} does not compile:\n{}", name, module.errorText(name));
  if (revision.replaced.empty()) throw inputError("{} has no entry point for this event: it needs {}", name, wanted);
  if (!changesWhatRuns && !kept.empty())
    throw inputError("{} changes nothing that this event runs, and lacks its {} entry point: it needs {}", name, kept,
                     wanted);
  if (!changesWhatRuns)
    revision.warnings.push_back(
        fmt::format("{} changes nothing that this event runs, so the original is held against itself", name));
  if (!kept.empty())
    revision.warnings.push_back(fmt::format("{} has no {} shader, so the page's own is kept", name, kept));
  // An edit may drop its last use of a binding, which an automatic layout then lacks.
  revision.shaders.used = bindingsUsedBy(revision.shaders);
  return revision;
}

RevisionResult measureRevision(Session& session, const webgpu::Model& model, const frame::Event& event,
                               const Revision& revision, double budgetSeconds, Progress& progress) {
  progress.stage("Comparing outputs");
  const Replay plain = session.holdOriginal(webgpu::cutAfter(model, event.id));
  const webgpu::Shaders original = webgpu::shadersOf(model, event);
  const EventOutputs outputs(model, event, original);
  const std::vector<Bytes> before = outputs.read(session, original);
  RevisionResult result{.warnings = revision.warnings};
  try {
    refuseRunaway(session, model, event, original, revision);
    result.differences = outputs.compare(before, outputs.read(session, revision.shaders));
  } catch (const ReplayTimeout& error) {
    throw inputError("the edited shader was given up: {}. Look for a loop that does not end", error.what());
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
