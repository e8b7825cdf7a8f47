#include <cstring>

#include "webgl/replay/backend.hpp"
#include "webgl/replay/frame_loops.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

/// All that a draw writes and that can be read back.
class DrawOutputs {
 public:
  DrawOutputs(const Model& model, const Event& event) {
    model.withState(event.call, [&](const State& state) {
      for (const Access& access : model.factsOf(event).accesses) {
        if (access.writes) add(state, access);
      }
    });
  }

  std::vector<Bytes> read(Session& session, Scene scene) const {
    if (const ObjectId context = scene.frame.back().self; stateAfter(scene).findRunningFeedback(context))
      scene.frame.push_back({Op::glEndTransformFeedback, context});
    scene.frame.insert(scene.frame.end(), reads_.begin(), reads_.end());
    return session.prepare(std::move(scene)).run();
  }

  std::vector<OutputDifference> compare(const std::vector<Bytes>& before, const std::vector<Bytes>& after) const {
    std::vector<OutputDifference> differences;
    for (size_t index = 0; index < reads_.size(); ++index) {
      const TextureFormat* format = formats_[index];
      const size_t unit = format ? format->blockBytes : 4,
                   size = std::min(before.at(index).size(), after.at(index).size());
      OutputDifference difference{reads_[index].arg(0).object(), 0, size / unit};
      double largest = 0, sum = 0;
      for (size_t at = 0; at + unit <= size; at += unit) {
        if (std::memcmp(&before[index][at], &after[index][at], unit) == 0) continue;
        ++difference.differing;
        const double apart = format ? distance(*format, &before[index][at], &after[index][at]) : NAN;
        largest = std::max(largest, apart);
        sum += apart;
      }
      if (difference.differing == 0) continue;
      if (std::isfinite(sum))
        difference = {difference.resource, difference.differing, difference.total, largest,
                      sum / static_cast<double>(difference.differing)};
      differences.push_back(difference);
    }
    return differences;
  }

 private:
  static double distance(const TextureFormat& format, const uint8_t* a, const uint8_t* b) {
    const Texel first = decodeTexel(format, {}, a), second = decodeTexel(format, {}, b);
    double largest = 0;
    for (size_t channel = 0; channel < first.size(); ++channel) {
      const double apart = std::abs(first[channel] - second[channel]);
      largest = std::isnan(apart) ? INFINITY : std::max(largest, apart);
    }
    return largest;
  }

  void add(const State& state, const Access& access) {
    const Surface* surface = findIn(state.surfaces, access.resource);
    if (!surface) {
      reads_.push_back(readBufferStep(state, access.resource));
      return formats_.push_back(nullptr);
    }
    // WebGL 1 gives up no depth but a texture's, or only to a long search.
    if (access.aspects != kColour && !surface->isTexture() && state.context(surface->context).version() == 1) return;
    const char* aspect = access.aspects == kColour ? "all" : access.aspects == kDepth ? "depth-only" : "stencil-only";
    const TextureRegion region = wholeRegion(*surface, access.level, access.layer, aspect);
    reads_.push_back(readImageStep(state, access.resource, region));
    formats_.push_back(storedTexture(state, access.resource, region).format);
  }

  Calls reads_;
  /// Null for a buffer.
  std::vector<const TextureFormat*> formats_;
};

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
                     error.what());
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
