#include "webgpu/model/recorded.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "frame/texels.hpp"

namespace framescope::webgpu {
namespace {

void putBlob(Bytes& bytes, uint64_t offset, const Blob& blob) {
  if (offset > bytes.size() || blob.size() > bytes.size() - offset)
    throw inputError("the capture is damaged: some contents do not fit their resource");
  uint8_t* next = bytes.data() + offset;
  blob.forEachPiece([&](ByteView piece) { next = std::ranges::copy(piece, next).out; });
}

}  // namespace

std::optional<Image> recordedPicture(const OpenCapture& capture) {
  const Model& model = capture.model();
  if (model.presented().empty() || capture.cutOff()) return std::nullopt;
  const Texture& texture = model.texture(model.presented()[0]);
  const TexelLayout layout = TexelLayout::of(texture, {.size = texture.size});
  Bytes bytes;
  for (const Call& band : capture.results()) {
    if (band.self != texture.id) continue;
    bytes.resize(layout.rowBytes * layout.rows);
    putBlob(bytes, layout.rowBytes * TextureRegion::from(band.arg(0)).origin.y, band.arg(1).blob());
  }
  return bytes.empty() ? std::nullopt : std::optional(canvasImage(texture, bytes));
}

Bytes uploadedBytes(const Model& model, const Buffer& buffer, uint32_t calls) {
  Bytes bytes(buffer.size / 4 * 4);
  for (const Call* step : model.contents(buffer.id))
    putBlob(bytes, gpu::BufferRegion(step->arg(0)).offset(), step->arg(1).blob());
  for (const Call& call : std::span(model.stream().frame).first(calls)) {
    if (call.op == Op::writeBuffer && call.arg(0) == buffer.id) putBlob(bytes, call.arg(1).u64(), call.arg(2).blob());
  }
  return bytes;
}

}  // namespace framescope::webgpu
