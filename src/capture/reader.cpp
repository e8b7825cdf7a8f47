#include "capture/reader.hpp"

#include <cstring>
#include <deque>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "capture/call_codec.hpp"

namespace framescope::capture {
namespace {

struct StoredChunk {
  ChunkHeader header;
  uint64_t offset = 0;
};

Error damagedFile(const InputFile& file, const Damage& damage) {
  return inputError("{} is damaged: {}. Capture the page again", pathText(file.path()), damage.what());
}

/// The pieces of a file's blobs, decompressed on demand.
class PieceStore {
 public:
  struct Piece {
    uint32_t chunk;
    uint32_t offset;
    uint32_t size;
  };

  explicit PieceStore(const std::filesystem::path& path) : file(path) {}

  Bytes readChecked(const StoredChunk& chunk) const {
    Bytes stored = file.read(chunk.offset, chunk.header.storedBytes);
    if (hashOf(stored).low != chunk.header.checksum) {
      throw Damage(fmt::format("the chunk at byte {} fails its checksum", chunk.offset - sizeof(ChunkHeader)));
    }
    return stored;
  }

  void read(uint32_t number, const Blob::PieceHandler& handle) const {
    const Piece& piece = pieces[number];
    const std::shared_ptr<const Bytes> raw = unpacked(piece.chunk);
    handle(ByteView(*raw).subspan(piece.offset, piece.size));
  }

  InputFile file;
  std::vector<StoredChunk> chunks;
  std::vector<Piece> pieces;

 private:
  std::shared_ptr<const Bytes> unpacked(uint32_t chunk) const {
    for (const auto& [number, raw] : recent_) {
      if (number == chunk) return raw;
    }
    if (recent_.size() == kRecentChunks) recent_.pop_front();
    try {
      Bytes raw = unpackChunk(chunks[chunk].header, readChecked(chunks[chunk]));
      return recent_.emplace_back(chunk, std::make_shared<const Bytes>(std::move(raw))).second;
    } catch (const Damage& damage) {
      throw damagedFile(file, damage);
    }
  }

  static constexpr size_t kRecentChunks = 6;
  mutable std::deque<std::pair<uint32_t, std::shared_ptr<const Bytes>>> recent_;
};

class FileSource final : public Blob::Source {
 public:
  FileSource(std::shared_ptr<const PieceStore> store, PieceList pieces)
      : store_(std::move(store)), pieces_(std::move(pieces)) {
    for (const uint32_t piece : pieces_) {
      if (piece >= store_->pieces.size()) throw Damage("a call uses bytes that are not in the file");
      size_ += store_->pieces[piece].size;
    }
    if (size_ > kMostBlobBytes)
      throw Damage(fmt::format("a call's bytes pass {} GiB, the limit", kMostBlobBytes >> 30));
  }

  uint64_t size() const override { return size_; }
  void forEachPiece(const Blob::PieceHandler& handle) const override {
    for (const uint32_t piece : pieces_) store_->read(piece, handle);
  }

 private:
  std::shared_ptr<const PieceStore> store_;
  PieceList pieces_;
  uint64_t size_ = 0;
};

class Reader {
 public:
  Reader(const std::filesystem::path& path, bool checksData)
      : store_(std::make_shared<PieceStore>(path)), name_(pathText(path)), checksData_(checksData) {}

  Capture read() {
    checkFileHeader();
    try {
      capture_.cutOff = !readChunks();
      if (!capture_.cutOff && !origins_.empty()) capture_.origins = decodeOrigins(origins_);
    } catch (const Damage& damage) {
      throw damagedFile(store_->file, damage);
    } catch (const Error& error) {
      if (error.status() != ExitStatus::BadInput) throw;
      throw inputError("{} cannot be opened: {}", name_, error.what());
    }
    if (!hasMetadata_) throw cutOffTooEarly();
    return std::move(capture_);
  }

 private:
  Error cutOffTooEarly() const {
    return inputError("{} is cut off before its first call. Copy or capture it again", name_);
  }

  void checkFileHeader() const {
    const Bytes header = store_->file.read(0, std::min<uint64_t>(kFileHeaderBytes, store_->file.size()));
    if (header.empty()) throw inputError("{} is empty. Make a capture with `framescope capture`", name_);
    if (!kMagic.starts_with(asText(header).substr(0, kMagic.size()))) {
      throw inputError("{} is not a framescope capture. Make one with `framescope capture`", name_);
    }
    if (header.size() < kFileHeaderBytes) throw cutOffTooEarly();
    uint32_t version = 0;
    std::memcpy(&version, &header[kMagic.size()], sizeof version);
    if (version == 0) throw damagedFile(store_->file, Damage("its format version is 0"));
    if (version > kFormatVersion) {
      throw inputError("{} is in format version {}, newer than the {} that this program reads. Update framescope",
                       name_, version, kFormatVersion);
    }
  }

  /// False if the file stops before its end chunk.
  bool readChunks() {
    const InputFile& file = store_->file;
    for (uint64_t offset = kFileHeaderBytes; offset + sizeof(ChunkHeader) <= file.size();) {
      throwIfInterrupted();
      StoredChunk chunk{.offset = offset + sizeof(ChunkHeader)};
      ChunkHeader& header = chunk.header;
      std::memcpy(&header, file.read(offset, sizeof header).data(), sizeof header);
      if (header.headerChecksum != header.expectedHeaderChecksum()) {
        throw Damage(fmt::format("the chunk header at byte {} fails its checksum", offset));
      }
      const size_t limit = header.tagText() == kMetadataTag ? kMostMetadataBytes : kMostChunkBytes;
      if (header.rawBytes > limit || header.storedBytes > 2 * limit) {
        throw Damage(fmt::format("a chunk is larger than {} MiB, the limit", limit >> 20));
      }
      offset = chunk.offset + header.storedBytes;
      if (offset > file.size()) break;
      readChunk(chunk, checksData_ || header.tagText() != kDataTag ? store_->readChecked(chunk) : Bytes());
      if (header.tagText() != kEndTag) continue;
      if (offset < file.size()) throw Damage("there are bytes after its end");
      return true;
    }
    return false;
  }

  // A chunk with any other tag is skipped.
  void readChunk(const StoredChunk& chunk, ByteView stored) {
    const std::string_view tag = chunk.header.tagText();
    if (tag == kMetadataTag) {
      capture_.metadata = decodeMetadata(unpackChunk(chunk.header, stored));
      hasMetadata_ = true;
      if (capture_.metadata.api != "webgpu" && capture_.metadata.api != "webgl") {
        throw inputError("its API, '{}', is one that this version cannot read. Update framescope",
                         capture_.metadata.api);
      }
    } else if (tag == kSizesTag) {
      sizes_ = unpackChunk(chunk.header, stored);
    } else if (tag == kDataTag) {
      addPieces(chunk);
    } else if (tag == kCallsTag) {
      addCalls(unpackChunk(chunk.header, stored));
    } else if (tag == kStacksTag) {
      addStacks(unpackChunk(chunk.header, stored));
    } else if (tag == kTimelineTag) {
      // It takes many times its size once it is parsed.
      spend(uint64_t{16} * chunk.header.rawBytes, "timeline");
      capture_.timeline += asText(unpackChunk(chunk.header, stored));
    } else if (tag == kOriginsTag) {
      spend(uint64_t{16} * chunk.header.rawBytes, "lines of the page");
      origins_ += asText(unpackChunk(chunk.header, stored));
    }
  }

  void spend(uint64_t bytes, std::string_view what) {
    if (bytes > budget_) throw Damage(fmt::format("it has more {} than the limit on memory allows", what));
    budget_ -= bytes;
  }

  void addStacks(const Bytes& raw) {
    spend(raw.size(), "stacks");
    for (ByteView rest = raw; !rest.empty();) {
      const Stack& stack = capture_.stacks.emplace_back(takeStack(rest));
      spend(sizeof(Stack) + stack.size() * sizeof(StackFrame), "stacks");
    }
  }

  void addPieces(const StoredChunk& chunk) {
    spend(sizes_.size() * sizeof(PieceStore::Piece), "pieces of data");
    const auto number = static_cast<uint32_t>(store_->chunks.size());
    store_->chunks.push_back(chunk);
    uint32_t offset = 0;
    for (ByteView sizes = sizes_; !sizes.empty();) {
      const uint64_t size = takeVarint(sizes);
      if (size > chunk.header.rawBytes - offset) throw Damage("a piece of data runs past the end of its chunk");
      store_->pieces.push_back({number, offset, static_cast<uint32_t>(size)});
      offset += size;
    }
    sizes_.clear();
  }

  void addCalls(const Bytes& raw) {
    const auto findBlob = [&](PieceList pieces) {
      return Blob(std::make_shared<FileSource>(store_, std::move(pieces)));
    };
    CallDecoder decoder(raw, findBlob, budget_);
    Calls* const sections[] = {&capture_.stream.setup, &capture_.stream.frame, &capture_.results};
    while (!decoder.done()) sections[static_cast<size_t>(decoder.section())]->push_back(decoder.next());
  }

  std::shared_ptr<PieceStore> store_;
  std::string name_;
  bool checksData_;
  Capture capture_;
  bool hasMetadata_ = false;
  Bytes sizes_;
  std::string origins_;
  uint64_t budget_ = kMostDecodedBytes;
};

}  // namespace

Capture readCapture(const std::filesystem::path& path) { return Reader(path, true).read(); }

Capture readOwnCapture(const std::filesystem::path& path) { return Reader(path, false).read(); }

bool isCaptureFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const InputFile file(path);
  return file.size() >= kMagic.size() && asText(file.read(0, kMagic.size())) == kMagic;
}

}  // namespace framescope::capture
