#include "base/image.hpp"

#include <memory>

#include <spng.h>

#include "base/error.hpp"

namespace framescope {
namespace {

int appendPngBytes(spng_ctx* /*context*/, void* user, void* data, size_t size) {
  auto& png = *static_cast<Bytes*>(user);
  const auto* bytes = static_cast<const uint8_t*>(data);
  png.insert(png.end(), bytes, bytes + size);
  return 0;
}

void checkSpng(int status) {
  if (status != 0) throw inputError("cannot encode the picture as PNG: {}", spng_strerror(status));
}

}  // namespace

Bytes encodePng(const Image& image) {
  const uint64_t pixels = uint64_t{image.width} * image.height;
  if (pixels == 0 || image.rgba.size() % 4 != 0 || image.rgba.size() / 4 != pixels) {
    throw inputError("cannot encode {} bytes as a {}x{} picture", image.rgba.size(), image.width, image.height);
  }
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{
      .width = image.width, .height = image.height, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  Bytes png;
  checkSpng(spng_set_png_stream(context.get(), appendPngBytes, &png));
  checkSpng(spng_set_ihdr(context.get(), &header));
  checkSpng(spng_encode_image(context.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  return png;
}

}  // namespace framescope
