#include "capture/writer.hpp"

namespace framescope::capture {
namespace {

constexpr size_t kCallChunkBytes = size_t{1} << 20;
constexpr size_t kDataChunkBytes = size_t{1} << 20;

class StoredSource final : public Blob::Source {
 public:
  explicit StoredSource(PieceList numbers) : pieces(std::move(numbers)) {}
  uint64_t size() const override { throw std::logic_error("a stored blob cannot be read back"); }
  void forEachPiece(const Blob::PieceHandler&) const override { size(); }

  PieceList pieces;
};

}  // namespace

Writer::Writer(const std::filesystem::path& path) : file_(path) {
  for (const Section section : {Section::Setup, Section::Frame, Section::Results}) {
    encoders_.push_back(newEncoder(section));
  }
}

CallEncoder Writer::newEncoder(Section section) {
  return {section, [this](const Blob& blob) { return store(blob); }};
}

void Writer::begin(const Metadata& metadata) {
  file_.write(kMagic);
  file_.write(bytesOf(std::vector{kFormatVersion}));
  writeChunk(kMetadataTag, encodeMetadata(metadata));
}

uint32_t Writer::addPiece(ByteView bytes) {
  const auto [entry, isNew] = pieceNumbers_.emplace(hashOf(bytes), pieceNumbers_.size());
  if (!isNew) return entry->second;
  // A large piece is a chunk of its own, which saves copying it.
  const bool alone = bytes.size() >= kDataChunkBytes;
  if (alone) flushData();
  putVarint(sizes_, bytes.size());
  if (alone) {
    writeData(bytes);
  } else {
    data_.insert(data_.end(), bytes.begin(), bytes.end());
    if (data_.size() >= kDataChunkBytes) flushData();
  }
  return entry->second;
}

Blob Writer::storedBlob(PieceList pieces) { return Blob(std::make_shared<StoredSource>(std::move(pieces))); }

PieceList Writer::store(const Blob& blob) {
  if (const auto* stored = dynamic_cast<const StoredSource*>(&blob.source())) return stored->pieces;
  PieceList pieces;
  blob.forEachPiece([&](ByteView piece) { pieces.push_back(addPiece(piece)); });
  return pieces;
}

void Writer::add(Section section, const Call& call) {
  CallEncoder& encoder = encoders_[static_cast<size_t>(section)];
  encoder.add(call);
  if (encoder.bytes().size() >= kCallChunkBytes) flushCalls();
}

void Writer::addStacks(const std::vector<Stack>& stacks) {
  Bytes chunk;
  for (const Stack& stack : stacks) {
    const Bytes encoded = encodeStack(stack);
    chunk.insert(chunk.end(), encoded.begin(), encoded.end());
    if (chunk.size() >= kCallChunkBytes || &stack == &stacks.back()) writeChunk(kStacksTag, std::exchange(chunk, {}));
  }
}

void Writer::addTimeline(std::string_view text) { writeText(kTimelineTag, text); }

void Writer::addOrigins(const Origins& origins) {
  if (origins != Origins{}) writeText(kOriginsTag, encodeOrigins(origins));
}

void Writer::writeText(std::string_view tag, std::string_view text) {
  for (size_t at = 0; at < text.size(); at += kCallChunkBytes)
    writeChunk(tag, asBytes(text.substr(at, kCallChunkBytes)));
}

void Writer::finish(const Metadata& metadata) {
  flushCalls();
  writeChunk(kMetadataTag, encodeMetadata(metadata));
  writeChunk(kEndTag, {});
  file_.commit();
}

void Writer::writeChunk(std::string_view tag, ByteView raw) {
  if (raw.size() > kMostChunkBytes) {
    throw inputError("a call's arguments, bytes aside, take over {} MiB, which a capture cannot hold",
                     kMostChunkBytes >> 20);
  }
  file_.write(packChunkInto(packed_, tag, raw));
}

void Writer::writeData(ByteView pieces) {
  writeChunk(kSizesTag, sizes_);
  writeChunk(kDataTag, pieces);
  sizes_.clear();
}

void Writer::flushData() {
  if (!sizes_.empty()) writeData(data_);
  data_.clear();
}

// Data, then each section in order: whatever a call needs is earlier in the file, so a cut-off file is consistent.
void Writer::flushCalls() {
  flushData();
  for (size_t section = 0; section < encoders_.size(); ++section) {
    if (encoders_[section].empty()) continue;
    writeChunk(kCallsTag, encoders_[section].bytes());
    encoders_[section] = newEncoder(static_cast<Section>(section));
  }
}

void writeCapture(const std::filesystem::path& path, const Capture& capture) {
  Writer writer(path);
  writer.begin(capture.metadata);
  for (const Call& call : capture.stream.setup) writer.add(Section::Setup, call);
  for (const Call& call : capture.stream.frame) writer.add(Section::Frame, call);
  for (const Call& call : capture.results) writer.add(Section::Results, call);
  writer.addStacks(capture.stacks);
  writer.addTimeline(capture.timeline);
  writer.addOrigins(capture.origins);
  writer.finish(capture.metadata);
}

}  // namespace framescope::capture
