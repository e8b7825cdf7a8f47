#pragma once

#include <vector>

#include "frame/model.hpp"

namespace framescope::frame {

/// The regions of `read` or `contents` steps that together cover a range of a buffer, none too long to send at once.
std::vector<Value> piecesOfBuffer(uint64_t offset, uint64_t size);

/// The same for all of a buffer or texture.
std::vector<Value> piecesOf(const Model& model, ObjectId resource);

}  // namespace framescope::frame
