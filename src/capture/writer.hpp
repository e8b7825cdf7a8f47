#pragma once

#include <filesystem>
#include <unordered_map>

#include "base/files.hpp"
#include "capture/call_codec.hpp"

namespace framescope::capture {

/// Writes a .fscope file as its calls arrive, holding only a few megabytes. The file appears only on finish().
class Writer {
 public:
  /// Throws at once if the path cannot be written.
  explicit Writer(const std::filesystem::path& path);

  /// Call it first. finish() may replace it.
  void begin(const Metadata& metadata);
  /// Stores up to Blob::kPieceBytes, unless equal bytes are stored already, and gives the piece's number.
  uint32_t addPiece(ByteView bytes);
  /// A blob of stored pieces. It can be used only in calls that are added to this writer.
  static Blob storedBlob(PieceList pieces);
  void add(Section section, const Call& call);
  /// The stacks that calls name, in the order of their numbers. They may come after those calls.
  void addStacks(const std::vector<Stack>& stacks);
  void addTimeline(std::string_view text);
  void addOrigins(const Origins& origins);
  void finish(const Metadata& metadata);

  uint64_t size() const { return file_.size(); }

 private:
  CallEncoder newEncoder(Section section);
  PieceList store(const Blob& blob);
  void writeChunk(std::string_view tag, ByteView raw);
  void writeText(std::string_view tag, std::string_view text);
  void writeData(ByteView pieces);
  void flushData();
  void flushCalls();

  AtomicFile file_;
  std::unordered_map<Hash, uint32_t> pieceNumbers_;
  Bytes sizes_;
  Bytes data_;
  Bytes packed_;
  std::vector<CallEncoder> encoders_;
};

void writeCapture(const std::filesystem::path& path, const Capture& capture);

}  // namespace framescope::capture
