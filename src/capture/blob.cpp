#include "capture/blob.hpp"

#include <algorithm>

namespace framescope::capture {
namespace {

class MemorySource final : public Blob::Source {
 public:
  explicit MemorySource(Bytes bytes) : bytes_(std::move(bytes)) {}
  uint64_t size() const override { return bytes_.size(); }
  void forEachPiece(const Blob::PieceHandler& handle) const override { handle(bytes_); }

 private:
  Bytes bytes_;
};

}  // namespace

Blob::Blob(Bytes bytes) : source_(std::make_shared<MemorySource>(std::move(bytes))) {}

void Blob::forEachPiece(const PieceHandler& handle) const {
  Bytes gathered;
  uint64_t left = size();
  source_->forEachPiece([&](ByteView bytes) {
    while (!bytes.empty()) {
      const size_t wanted = std::min<uint64_t>(kPieceBytes, left);
      const ByteView part = bytes.first(std::min(bytes.size(), wanted - gathered.size()));
      bytes = bytes.subspan(part.size());
      if (part.size() < wanted) {
        gathered.insert(gathered.end(), part.begin(), part.end());
        if (gathered.size() < wanted) continue;
      }
      handle(gathered.empty() ? part : ByteView(gathered));
      gathered.clear();
      left -= wanted;
    }
  });
}

Bytes Blob::read() const {
  Bytes bytes;
  bytes.reserve(size());
  source_->forEachPiece([&](ByteView piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
  return bytes;
}

Hash Blob::hash() const {
  if (!source_->hash_) {
    std::vector<Hash> hashes;
    forEachPiece([&](ByteView piece) { hashes.push_back(hashOf(piece)); });
    source_->hash_ = hashOf(bytesOf(hashes));
  }
  return *source_->hash_;
}

}  // namespace framescope::capture
