#include "webgl/rewrite/images.hpp"

#include <cstring>

#include "base/error.hpp"
#include "webgl/model/model.hpp"

namespace framescope::webgl {
namespace {

const Level& levelOf(const Surface& surface, const TextureRegion& region) {
  const Level* level = surface.find(region.mipLevel, region.origin.z);
  if (!level || uint64_t{region.origin.x} + region.size.width > level->size.width ||
      uint64_t{region.origin.y} + region.size.height > level->size.height)
    throw inputError("the texture has no such part of mip level {} at that moment", region.mipLevel);
  return *level;
}

Value placeOf(const Surface& surface, const TextureRegion& region) {
  const Level& level = levelOf(surface, region);
  return Dict{{"target", surface.ofCanvas ? GL_BACK : surface.target},
              {"format", surface.ofCanvas && level.format->depth ? GL_DEPTH24_STENCIL8 : level.format->code},
              {"type", level.format->uploadType},
              {"samples", surface.samples},
              {"level", region.mipLevel},
              {"layer", region.origin.z},
              {"width", level.size.width},
              {"height", level.size.height},
              {"aspect", region.aspect},
              {"rectangle", Array{region.origin.x, region.origin.y, region.size.width, region.size.height}}};
}

}  // namespace

TextureRegion wholeRegion(const Surface& surface, uint32_t level, uint32_t layer, std::string aspect) {
  TextureRegion region{level, std::move(aspect), {0, 0, layer}};
  const Extent size = levelOf(surface, region).size;
  region.size = {size.width, size.height};
  return region;
}

Call readImageStep(const State& state, ObjectId surface, const TextureRegion& region, bool totals) {
  Value place = placeOf(state.surface(surface), region);
  place.at("totals") = totals;
  return {Op::read, state.surface(surface).context, {surface, std::move(place)}};
}

Call readBufferStep(const State& state, ObjectId buffer) {
  const BufferObject* found = findIn(state.buffers, buffer);
  if (!found) throw inputError("the capture has no buffer {}, though something refers to it", numberOf(buffer));
  return {Op::read, found->context, {buffer, found->size}};
}

Totals Totals::from(const Bytes& read) {
  Totals totals{};
  std::memcpy(&totals, read.data(), std::min(read.size(), sizeof totals));
  return totals;
}

Texture storedTexture(const State& state, ObjectId surface, const TextureRegion& region) {
  const Level& level = levelOf(state.surface(surface), region);
  Texture stored = textureOf(state, surface);
  stored.size = {level.size.width, level.size.height, stored.size.layers};
  stored.format = &storedFormat(*level.format, region.aspect);
  stored.samples = 1;
  return stored;
}

void addContents(Writer& out, const Surface& surface, const Call& step) {
  const TextureRegion region = TextureRegion::from(step.arg(0));
  const Level level = levelOf(surface, region);
  if (!surface.isTexture() || region.aspect != "all")
    return out.gl(Op::glPaint, {step.self, placeOf(surface, region), step.arg(1)});
  const uint32_t width = region.size.width, height = region.size.height;
  const Format& format = *level.format;
  const Blob texels(packedForUpload(format, step.arg(1).blob().read(), width, height));
  const uint32_t x = region.origin.x, y = level.size.height - region.origin.y - height;
  const Enum target = surface.target, face = surface.targetOf(region.origin.z);
  const bool isLayered = surface.isLayered();
  out.aside([&] {
    out.resetPixelStore();
    out.gl(Op::glPixelStorei, {GL_UNPACK_ALIGNMENT, 1});
    if (out.state().buffer(out.context, GL_PIXEL_UNPACK_BUFFER) != ObjectId::None)
      out.gl(Op::glBindBuffer, {GL_PIXEL_UNPACK_BUFFER, Value()});
    out.gl(Op::glBindTexture, {target, step.self});
    if (isLayered) {
      out.gl(Op::glTexSubImage3D, {target, region.mipLevel, x, y, region.origin.z, width, height, 1, format.format,
                                   format.uploadType, texels});
    } else {
      out.gl(Op::glTexSubImage2D,
             {face, region.mipLevel, x, y, width, height, format.format, format.uploadType, texels});
    }
  });
}

}  // namespace framescope::webgl
