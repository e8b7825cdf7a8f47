#include "webgl/replay/backend.hpp"
#include "webgl/replay/draw_outputs.hpp"
#include "webgl/replay/frame_loops.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

/// The browser's own words, with each "ERROR: 0:7:" as "NAME:7:", which editors can follow.
std::string compilerMessage(std::string text, const std::string& name) {
  constexpr std::string_view kCall = "createProgram: ", kPlace = "ERROR: 0:";
  if (const size_t at = text.find(kCall); at != std::string::npos) text.erase(0, at + kCall.size());
  for (size_t at = 0; (at = text.find(kPlace, at)) != std::string::npos; at += name.size())
    text.replace(at, kPlace.size(), name + ":");
  return text;
}

}  // namespace

RevisionResult Backend::measureRevision(const frame::Model& any, const Event& event, const Revision& revision,
                                        double budgetSeconds, Progress& progress) {
  const Model& model = Model::of(any);
  const auto& edit = std::get<ShaderEdit>(revision.change.parameters);
  Sources edited = Sources::of(model.programOf(event));
  for (const Stage stage : edit.stages) edited[stage] = edit.source;

  progress.stage("Comparing outputs");
  const Scene whole = cutAfter(model.scene(), event.call + 1), lean = leadingTo(model.scene(), event.id);
  const Replay plain = session_.holdOriginal(whole);
  const DrawOutputs outputs(model, event);
  const std::vector<Bytes> before = outputs.read(session_, whole);
  RevisionResult result{.warnings = revision.warnings};
  try {
    // It is compiled as it was written first, so that the compiler's message has the user's lines.
    Scene changed = withShaders(whole, {{event.id, edited}});
    const Replay compiled = session_.prepare(changed);
    refuseRunaway(session_, model, lean, edit);
    result.differences = outputs.compare(before, outputs.read(session_, std::move(changed)));
  } catch (const ReplayTimeout& error) {
    throw inputError("the edited shader was given up: {}. Look for a loop that does not end", error.what());
  } catch (const ReplayError& error) {
    throw inputError("the edited shader does not compile, or does not fit the other shader and the uniforms:\n{}",
                     compilerMessage(error.what(), edit.name));
  }
  if (!result.differences.empty() && !outputs.compare(before, outputs.read(session_, whole)).empty()) {
    result.unrepeatable = true;
    result.warnings.emplace_back(
        "the original shader's outputs also differ from run to run, so the differences need not come from the edit");
  }
  if (budgetSeconds == 0) return result;
  progress.stage("Timing the edit");
  addTimes(result, event.id,
           timeInTurns(session_, {lean, withShaders(lean, {{event.id, edited}})}, event.id, budgetSeconds, progress));
  return result;
}

}  // namespace framescope::webgl
