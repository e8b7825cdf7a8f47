// Which of an event's stages an edited text is meant for.
#include <algorithm>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "shader/wgsl/module.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {
namespace {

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
void refuseMistypedEntry(const wgsl::Module& edit, const wgsl::Module& before, const StageCode& code,
                         std::span<const StageCode> stages, const std::string& name) {
  const wgsl::EntryPoint* wanted = before.findEntryPoint(code.stage, code.entryPoint);
  const std::string_view wantedName = wanted ? wanted->name : code.entryPoint, stage = stageName(code.stage);
  for (const wgsl::EntryPoint& entry : edit.entryPoints()) {
    if (entry.stage != code.stage || before.findEntryPoint(code.stage, entry.name)) continue;
    throw inputError("{0} has the {1} entry point '{2}', but this event runs '{3}'. It needs @{1} fn {3}", name, stage,
                     entry.name, wantedName);
  }
  // Stages with a module each may have entry points of one name, as three.js's have.
  const bool isAnothers = std::ranges::any_of(stages, [&](const StageCode& other) {
    const wgsl::EntryPoint* entry = edit.findEntryPoint(other.stage, other.entryPoint);
    return other.source != code.source && entry && entry->name == wantedName;
  });
  if (!isAnothers && std::ranges::count(edit.declarations(), wantedName, &wgsl::Decl::name) > 0)
    throw inputError(
        "{0} has '{2}', which this event runs, but not as its one {1} entry point. Mark it, and no other, @{1}", name,
        stage, wantedName);
}

}  // namespace

Revision Model::revise(const Event& event, const std::string& source, const std::string& name,
                       std::optional<Stage> stage) const {
  const std::vector<StageCode> original = stagesOf(event);
  const wgsl::Module module(source);
  Revision revision;
  std::string wanted, kept;
  bool changesWhatRuns = !module.valid();
  for (const StageCode& code : original) {
    if (stage && code.stage != stage) continue;
    const std::string attribute = fmt::format("@{}", stageName(code.stage));
    wanted += fmt::format("{}{} {}", wanted.empty() ? "" : " or ", attribute,
                          code.entryPoint.empty() ? "function" : "fn " + code.entryPoint);
    // Text that the front end cannot read goes to the browser, whose compiler has the last word.
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    const wgsl::Module before(code.source);
    if (module.valid() ? !entry : source.find(attribute) == std::string::npos) {
      refuseMistypedEntry(module, before, code, original, name);
      kept = stageName(code.stage);
      continue;
    }
    const wgsl::EntryPoint* old = before.findEntryPoint(code.stage, code.entryPoint);
    changesWhatRuns = changesWhatRuns || !old || !entry || textRunBy(module, *entry) != textRunBy(before, *old);
    revision.replaced.push_back(code.stage);
  }
  // Broken text may have lost a stage's attribute, and the rest of it must not pass for the whole edit.
  if (!module.valid() && (revision.replaced.empty() || (!kept.empty() && original[0].source == original.back().source)))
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
  revision.change = {kShaderChange, {event.id}, ShaderEdit{revision.replaced, source, name}};
  return revision;
}

}  // namespace framescope::webgpu
