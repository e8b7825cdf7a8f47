#include "webgl/replay/draw_outputs.hpp"

#include <cstring>

#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

double texelDistance(const TextureFormat& format, const uint8_t* a, const uint8_t* b) {
  const Texel first = decodeTexel(format, {}, a), second = decodeTexel(format, {}, b);
  double largest = 0;
  for (size_t channel = 0; channel < first.size(); ++channel) {
    const double apart = std::abs(first[channel] - second[channel]);
    largest = std::isnan(apart) ? INFINITY : std::max(largest, apart);
  }
  return largest;
}

}  // namespace

DrawOutputs::DrawOutputs(const Model& model, const Event& event) {
  model.withState(event.call, [&](const State& state) {
    for (const Access& access : model.factsOf(event).accesses) {
      if (access.writes) add(state, access);
    }
  });
}

std::vector<Bytes> DrawOutputs::read(Session& session, Scene scene) const {
  if (const ObjectId context = scene.frame.back().self; stateAfter(scene).findRunningFeedback(context))
    scene.frame.push_back({Op::glEndTransformFeedback, context});
  scene.frame.insert(scene.frame.end(), reads_.begin(), reads_.end());
  return session.prepare(std::move(scene)).run();
}

std::vector<OutputDifference> DrawOutputs::compare(const std::vector<Bytes>& before,
                                                   const std::vector<Bytes>& after) const {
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
      const double apart = format ? texelDistance(*format, &before[index][at], &after[index][at]) : NAN;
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

void DrawOutputs::add(const State& state, const Access& access) {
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

}  // namespace framescope::webgl
