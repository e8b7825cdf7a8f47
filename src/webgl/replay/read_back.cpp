// Verifying a replay, and reading its resources.
#include "frame/replay/compare_results.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

/// The frame until a moment, for one resource to be read then. Deleting it would only keep it from being read.
Scene sceneAt(const Model& model, Moment moment, ObjectId resource) {
  model.checkContentsKnown(resource, moment);
  Scene scene = cutAfter(model.scene(), model.uses().settledAt(resource, moment.calls(model)));
  std::erase_if(scene.frame, [&](const Call& call) {
    return nameOf(call.op).starts_with("gl.delete") && call.arg(0) == Value(resource);
  });
  return scene;
}

}  // namespace

Verification Backend::verify(const frame::Model& any, const Calls& recorded) {
  const Model& model = Model::of(any);
  Scene scene = model.scene();
  // What the frame has invalidated last is undefined.
  std::map<ObjectId, uint32_t> lastWrites;
  std::set<ObjectId> undefined;
  uint32_t index = 0;
  walk(scene, [&](const Call& call, const State& state) {
    for (const Access& access : accessesOf(state, call)) {
      if (access.writes) lastWrites[access.resource] = index;
      if (access.writes && access.aspects) undefined.erase(access.resource);
      if (access.writes && !access.aspects) undefined.insert(access.resource);
    }
    ++index;
  });
  std::vector<const Call*> results;
  std::map<const Call*, Texture> layouts;
  for (const Call& result : recorded) {
    const bool isImage = model.end().surfaces.contains(result.self);
    if (undefined.contains(result.self) || (!lastWrites.contains(result.self) && model.uses().of(result.self).empty()))
      continue;
    const TextureRegion region = isImage ? TextureRegion::from(result.arg(0)) : TextureRegion{};
    results.push_back(&result);
    scene.frame.push_back(isImage ? readImageStep(model.end(), result.self, region)
                                  : readBufferStep(model.end(), result.self));
    if (isImage) layouts[&result] = storedTexture(model.end(), result.self, region);
  }
  Replay replay = session_.prepare(std::move(scene));
  return compareResults(
      results, [&](const Player::ReadHandler& onRead) { replay.run(onRead); },
      [&](const Call& result) { return findIn(layouts, &result); }, lastWrites);
}

Image Backend::readImage(const frame::Model& any, ObjectId texture) {
  const Model& model = Model::of(any);
  const TextureRegion region = wholeRegion(model.end().surface(texture), 0, 0);
  Scene scene = model.scene();
  scene.frame.push_back(readImageStep(model.end(), texture, region));
  return canvasImage(storedTexture(model.end(), texture, region), session_.prepare(std::move(scene)).run().at(0));
}

Bytes Backend::bytesOf(const Model& model, ObjectId buffer, Moment moment) {
  if (!model.uses().writtenByGpu(buffer, moment.calls(model))) return model.uploadedBytes(model.buffer(buffer), moment);
  Scene scene = sceneAt(model, moment, buffer);
  scene.frame.push_back(readBufferStep(stateAfter(scene), buffer));
  return session_.prepare(std::move(scene)).run().at(0);
}

Bytes Backend::readBuffer(const frame::Model& any, ObjectId buffer, Moment moment) {
  any.checkContentsKnown(buffer, moment);
  Bytes bytes = bytesOf(Model::of(any), buffer, moment);
  bytes.resize(any.buffer(buffer).size / 4 * 4);
  return bytes;
}

TextureSlice Backend::readSlice(const frame::Model& any, const PixelPlace& place, Moment moment) {
  Scene scene = sceneAt(Model::of(any), moment, place.texture);
  const State state = stateAfter(scene);
  const TextureRegion region = wholeRegion(state.surface(place.texture), place.mipLevel, place.layer, place.aspect);
  scene.frame.push_back(readImageStep(state, place.texture, region));
  const Texture stored = storedTexture(state, place.texture, region);
  Texture shown = textureOf(state, place.texture);
  shown.samples = 1;
  return {shown, stored, 0, place.aspect, session_.prepare(std::move(scene)).run().at(0)};
}

}  // namespace framescope::webgl
