#include "measure/read_back.hpp"

#include "frame/pieces.hpp"
#include "frame/texels.hpp"

namespace framescope::measure {
namespace {

Bytes joinedReads(Session& session, CallStream stream) {
  Bytes all;
  session.prepare(std::move(stream)).run([&](Bytes bytes) { all.insert(all.end(), bytes.begin(), bytes.end()); });
  return all;
}

}  // namespace

Bytes readBuffer(Session& session, CallStream stream, ObjectId buffer, uint64_t offset, uint64_t size) {
  for (Value& region : frame::piecesOfBuffer(offset, size))
    stream.frame.push_back({Op::read, buffer, {std::move(region)}});
  return joinedReads(session, std::move(stream));
}

Bytes readTexture(Session& session, CallStream stream, const frame::Texture& texture, uint32_t mipLevel, uint32_t layer,
                  const std::string& aspect) {
  for (const frame::TextureRegion& band : bandsOf(texture, mipLevel, layer, aspect)) {
    stream.frame.push_back({Op::read, texture.id, {band.toValue()}});
  }
  return joinedReads(session, std::move(stream));
}

Image readImage(Session& session, const webgpu::Model& model, ObjectId texture) {
  const frame::Texture& target = model.texture(texture);
  return canvasImage(target, readTexture(session, model.stream(), target));
}

std::optional<Image> readPicture(Session& session, const webgpu::Model& model, size_t canvas) {
  if (canvas >= model.presented().size()) return std::nullopt;
  return readImage(session, model, model.presented()[canvas]);
}

}  // namespace framescope::measure
