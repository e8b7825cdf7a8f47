#include "webgpu/rewrite/copy_resource.hpp"

namespace framescope::webgpu {

ObjectId makeTwin(Calls& setup, IdSource& ids, const Model& model, ObjectId resource) {
  const Call& creation = model.creation(resource);
  Value descriptor = creation.arg(0);
  gpu::Texture::Edit(descriptor).eraseCanvas();
  gpu::ObjectBase::Edit(descriptor).setLabel("copy of " + std::string(creation.label()));
  return ids.make(setup, creation.op, ObjectId::None, {descriptor});
}

void encodeCopy(Calls& calls, ObjectId encoder, const Model& model, ObjectId resource, ObjectId from, ObjectId to) {
  if (const Buffer* buffer = model.findBuffer(resource)) {
    calls.push_back({Op::copyBufferToBuffer, encoder, {from, 0, to, 0, buffer->size / 4 * 4}});
    return;
  }
  const Texture& texture = model.texture(resource);
  for (uint32_t level = 0; level < texture.mipLevels; ++level) {
    const auto end = [&](ObjectId id) { return gpu::TexelCopyTextureInfo::New{.texture = id, .mipLevel = level}; };
    calls.push_back({Op::copyTextureToTexture, encoder, {end(from), end(to), texture.mipSize(level).toValue()}});
  }
}

void finishAndSubmit(Calls& calls, IdSource& ids, ObjectId encoder) {
  const ObjectId commands = ids.make(calls, Op::finish, encoder, {});
  calls.push_back({Op::submit, ObjectId::None, {Value(Array{commands})}});
}

}  // namespace framescope::webgpu
