#pragma once

#include <optional>

#include "base/image.hpp"
#include "measure/session.hpp"
#include "webgpu/model/model.hpp"

// What a stream leaves in a resource. To look at an earlier moment, cut the stream first (rewrite/cut.hpp).
namespace framescope::measure {

/// `offset` and `size` are multiples of 4.
Bytes readBuffer(Session& session, CallStream stream, ObjectId buffer, uint64_t offset, uint64_t size);

/// One layer or slice of one mip level, laid out as frame::TexelLayout says.
Bytes readTexture(Session& session, CallStream stream, const frame::Texture& texture, uint32_t mipLevel = 0,
                  uint32_t layer = 0, const std::string& aspect = "all");

/// What the frame leaves in one of its colour textures.
Image readImage(Session& session, const webgpu::Model& model, ObjectId texture);

/// The picture that the last frame presented on a canvas, counted from the largest. Nothing if there is no such canvas.
std::optional<Image> readPicture(Session& session, const webgpu::Model& model, size_t canvas = 0);

}  // namespace framescope::measure
