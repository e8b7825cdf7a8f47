#pragma once

#include "webgpu/replay/session.hpp"

// What a stream leaves in a resource. To look at an earlier moment, cut the stream first (rewrite/cut.hpp).
namespace framescope::webgpu {

/// `offset` and `size` are multiples of 4.
Bytes readBuffer(Session& session, CallStream stream, ObjectId buffer, uint64_t offset, uint64_t size);

/// Reads one layer or slice of one mip level at the end of the frame. Joined, the reads are as TexelLayout says.
void addReads(CallStream& stream, const Texture& texture, uint32_t mipLevel = 0, uint32_t layer = 0,
              const std::string& aspect = "all");
Bytes readTexture(Session& session, CallStream stream, const Texture& texture, uint32_t mipLevel = 0,
                  uint32_t layer = 0, const std::string& aspect = "all");

}  // namespace framescope::webgpu
