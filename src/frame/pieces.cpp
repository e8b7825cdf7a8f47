#include "frame/pieces.hpp"

#include <algorithm>

#include "frame/region.hpp"

namespace framescope::frame {

std::vector<Value> piecesOfBuffer(uint64_t offset, uint64_t size) {
  std::vector<Value> regions;
  for (uint64_t done = 0; done < size; done += Blob::kPieceBytes)
    regions.push_back(bufferRegion(offset + done, std::min<uint64_t>(Blob::kPieceBytes, size - done)));
  return regions;
}

std::vector<Value> piecesOf(const Model& model, ObjectId resource) {
  const Texture* texture = model.findTexture(resource);
  if (!texture) return piecesOfBuffer(0, model.buffer(resource).size / 4 * 4);
  std::vector<Value> regions;
  for (const TextureRegion& band : bandsOf(*texture)) regions.push_back(band.toValue());
  return regions;
}

}  // namespace framescope::frame
