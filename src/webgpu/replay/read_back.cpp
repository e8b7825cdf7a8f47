#include "webgpu/replay/read_back.hpp"

#include "frame/pieces.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/rewrite/coverage.hpp"
#include "webgpu/rewrite/decompress.hpp"
#include "webgpu/rewrite/moment.hpp"

namespace framescope::webgpu {

Bytes readBuffer(Session& session, CallStream stream, ObjectId buffer, uint64_t offset, uint64_t size) {
  for (Value& region : piecesOfBuffer(offset, size)) stream.frame.push_back({Op::read, buffer, {std::move(region)}});
  return std::move(session.prepare(std::move(stream)).runAndJoin()[buffer]);
}

void addReads(CallStream& stream, const Texture& texture, uint32_t mipLevel, uint32_t layer,
              const std::string& aspect) {
  for (const TextureRegion& band : bandsOf(texture, mipLevel, layer, aspect))
    stream.frame.push_back({Op::read, texture.id, {band.toValue()}});
}

Bytes readTexture(Session& session, CallStream stream, const Texture& texture, uint32_t mipLevel, uint32_t layer,
                  const std::string& aspect) {
  addReads(stream, texture, mipLevel, layer, aspect);
  return std::move(session.prepare(std::move(stream)).runAndJoin()[texture.id]);
}

Image Backend::readImage(const frame::Model& model, ObjectId texture) {
  const Texture& target = model.texture(texture);
  return canvasImage(target, readTexture(session_, model.stream(), target));
}

Bytes Backend::readBuffer(const frame::Model& model, ObjectId buffer, Moment moment) {
  const uint64_t size = model.buffer(buffer).size / 4 * 4;
  return webgpu::readBuffer(session_, streamAt(Model::of(model), moment, buffer), buffer, 0, size);
}

TextureSlice Backend::readSlice(const frame::Model& model, const PixelPlace& place, Moment moment) {
  CallStream stream = streamAt(Model::of(model), moment, place.texture);
  const Texture& texture = model.texture(place.texture);
  const bool decoded = texture.format->compressed();
  const Texture source = decoded ? addDecompression(stream, texture, place.mipLevel, place.layer) : texture;
  const uint32_t mipLevel = decoded ? 0 : place.mipLevel, layer = decoded ? 0 : place.layer;
  return {texture, source, mipLevel, place.aspect,
          readTexture(session_, std::move(stream), source, mipLevel, layer, place.aspect)};
}

FragmentCounts Backend::countFragments(const frame::Model& any, EventId event, bool overdraw) {
  auto [stream, counts, tested] = (overdraw ? overdrawUpTo : coverageOfDraw)(Model::of(any), event);
  return {{counts, counts, 0, "all", readTexture(session_, std::move(stream), counts)}, tested};
}

}  // namespace framescope::webgpu
