#pragma once

#include "frame/model.hpp"
#include "results/results.hpp"

// What a buffer or texture holds, for a terminal.
namespace framescope::report {

std::string bufferText(const frame::Model& model, const results::BufferListing& listing, bool onlyChanges);
std::string textureText(const frame::Model& model, const results::TextureListing& listing);

}  // namespace framescope::report
