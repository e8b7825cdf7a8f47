#pragma once

#include <array>
#include <string_view>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "capture/capture.hpp"

// What the reader and the writer of .fscope files share. docs/file-format.md describes the format.
namespace framescope::capture {

inline constexpr std::string_view kMagic =
    "\x89"
    "FSCOPE\n";
inline constexpr uint32_t kFormatVersion = 1;
inline constexpr size_t kFileHeaderBytes = 12;

inline constexpr std::string_view kMetadataTag = "META";
inline constexpr std::string_view kSizesTag = "SIZE";
inline constexpr std::string_view kDataTag = "DATA";
inline constexpr std::string_view kCallsTag = "CALL";
inline constexpr std::string_view kStacksTag = "STAK";
inline constexpr std::string_view kTimelineTag = "PAGE";
inline constexpr std::string_view kOriginsTag = "ORIG";
inline constexpr std::string_view kEndTag = "END.";

// Limits, each far above real use.
inline constexpr size_t kMostChunkBytes = size_t{64} << 20;
inline constexpr size_t kMostMetadataBytes = size_t{4} << 20;
inline constexpr size_t kMostDepth = 32;
inline constexpr size_t kMostStackDepth = 64;
inline constexpr uint64_t kMostBlobBytes = uint64_t{4} << 30;
/// Of the calls in memory; about ten million calls.
inline constexpr uint64_t kMostDecodedBytes = uint64_t{2} << 30;

struct ChunkHeader {
  std::array<char, 4> tag{};
  uint32_t storedBytes = 0;
  uint32_t rawBytes = 0;
  /// Of the fields above, so that a damaged length is not taken for a file that was cut off.
  uint32_t headerChecksum = 0;
  /// Of the stored bytes.
  uint64_t checksum = 0;

  std::string_view tagText() const { return {tag.data(), tag.size()}; }
  uint32_t expectedHeaderChecksum() const;
};
static_assert(sizeof(ChunkHeader) == 24);

/// A header and the compressed bytes.
Bytes packChunk(std::string_view tag, ByteView raw);
/// The same at the start of a buffer that is used again, and so need not be cleared.
ByteView packChunkInto(Bytes& chunk, std::string_view tag, ByteView raw);
Bytes unpackChunk(const ChunkHeader& header, ByteView stored);

Bytes encodeMetadata(const Metadata& metadata);
Metadata decodeMetadata(ByteView bytes);

std::string encodeOrigins(const Origins& origins);
Origins decodeOrigins(std::string_view text);

Bytes encodeStack(const Stack& stack);
/// Takes it off the front of `in`.
Stack takeStack(ByteView& in);

void putVarint(Bytes& out, uint64_t value);
/// Takes it off the front of `in`.
uint64_t takeVarint(ByteView& in);

/// Thrown while decoding; the reader adds the file's name and the cure.
class Damage : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace framescope::capture
