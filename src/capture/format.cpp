#include "capture/format.hpp"

#include <bit>
#include <cstddef>
#include <cstring>

#include <zstd.h>

#include "capture/saved_forms.hpp"

namespace framescope::capture {
namespace {

/// Whether samples from all over the bytes fail to shrink, as noise does.
bool looksIncompressible(ByteView raw) {
  constexpr size_t kSamples = 32, kSampleBytes = 2048;
  Bytes sample;
  for (size_t index = 0; index < kSamples; ++index) {
    const ByteView part = raw.subspan((raw.size() - kSampleBytes) / (kSamples - 1) * index, kSampleBytes);
    sample.insert(sample.end(), part.begin(), part.end());
  }
  Bytes packed(ZSTD_compressBound(sample.size()));
  return ZSTD_compress(packed.data(), packed.size(), sample.data(), sample.size(), 1) >= sample.size();
}

/// Resource data is bulky and must keep up with the browser; the rest is small and repetitive.
int levelFor(std::string_view tag, ByteView raw) {
  if (tag != kDataTag || raw.size() <= Blob::kPieceBytes / 4) return 9;
  // The lowest level is little more than a copy.
  return looksIncompressible(raw) ? ZSTD_minCLevel() : 1;
}

Json parseShallow(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > static_cast<int>(kMostDepth)) throw Damage(fmt::format("its metadata nests over {} deep", kMostDepth));
    return true;
  });
}

}  // namespace

static_assert(std::endian::native == std::endian::little, "headers are read and written as they lie in memory");

uint32_t ChunkHeader::expectedHeaderChecksum() const {
  return static_cast<uint32_t>(
      hashOf({reinterpret_cast<const uint8_t*>(this), offsetof(ChunkHeader, headerChecksum)}).low);
}

Bytes packChunk(std::string_view tag, ByteView raw) {
  Bytes chunk;
  chunk.resize(packChunkInto(chunk, tag, raw).size());
  return chunk;
}

ByteView packChunkInto(Bytes& chunk, std::string_view tag, ByteView raw) {
  chunk.resize(std::max(chunk.size(), sizeof(ChunkHeader) + ZSTD_compressBound(raw.size())));
  uint8_t* stored = chunk.data() + sizeof(ChunkHeader);
  const size_t size =
      ZSTD_compress(stored, chunk.size() - sizeof(ChunkHeader), raw.data(), raw.size(), levelFor(tag, raw));
  if (ZSTD_isError(size)) throw std::runtime_error(ZSTD_getErrorName(size));

  ChunkHeader header{.storedBytes = static_cast<uint32_t>(size),
                     .rawBytes = static_cast<uint32_t>(raw.size()),
                     .checksum = hashOf({stored, size}).low};
  tag.copy(header.tag.data(), header.tag.size());
  header.headerChecksum = header.expectedHeaderChecksum();
  std::memcpy(chunk.data(), &header, sizeof header);
  return {chunk.data(), sizeof header + size};
}

Bytes unpackChunk(const ChunkHeader& header, ByteView stored) {
  if (ZSTD_getFrameContentSize(stored.data(), stored.size()) != header.rawBytes)
    throw Damage("a chunk's size is wrong");
  Bytes raw(header.rawBytes);
  if (ZSTD_decompress(raw.data(), raw.size(), stored.data(), stored.size()) != raw.size()) {
    throw Damage("a chunk cannot be decompressed");
  }
  return raw;
}

Bytes encodeMetadata(const Metadata& metadata) {
  Json notes = Json::array();
  for (const Note& note : metadata.notes) notes.push_back({{"text", note.text}, {"gap", note.gap}});
  const std::string text = toText({{"api", metadata.api},
                                   {"writer", metadata.writer},
                                   {"url", metadata.url},
                                   {"browser", metadata.browser},
                                   {"adapter", metadata.adapter},
                                   {"softwareAdapter", metadata.softwareAdapter},
                                   {"firstFrame", metadata.firstFrame},
                                   {"notes", notes},
                                   {"conditions", metadata.conditions}});
  return {text.begin(), text.end()};
}

Metadata decodeMetadata(ByteView bytes) {
  try {
    const Json json = parseShallow(asText(bytes));
    Metadata metadata{.api = json.at("api"),
                      .writer = json.value("writer", ""),
                      .url = json.value("url", ""),
                      .browser = json.value("browser", ""),
                      .adapter = json.value("adapter", ""),
                      .softwareAdapter = json.value("softwareAdapter", false)};
    if (const Json first = json.value("firstFrame", Json()); first.is_number_unsigned()) metadata.firstFrame = first;
    for (const Json& note : json.value("notes", Json::array()))
      metadata.notes.push_back({note.at("text"), note.at("gap")});
    metadata.conditions = json.value("conditions", Conditions{});
    return metadata;
  } catch (const Json::exception&) {
    throw Damage("its metadata cannot be read");
  }
}

std::string encodeOrigins(const Origins& origins) { return toText(origins); }

Origins decodeOrigins(std::string_view text) {
  try {
    // With a callback, the parser takes time by the square of a list's length. Without one it does not recurse.
    return Json::parse(text).get<Origins>();
  } catch (const Json::exception&) {
    throw Damage("its list of the page's lines cannot be read");
  }
}

Bytes encodeStack(const Stack& stack) {
  Bytes out;
  putVarint(out, stack.size());
  for (const StackFrame& frame : stack) {
    putVarint(out, frame.line);
    putVarint(out, frame.column);
    for (const std::string* text : {&frame.function, &frame.url, &frame.source}) {
      putVarint(out, text->size());
      out.insert(out.end(), text->begin(), text->end());
    }
  }
  return out;
}

Stack takeStack(ByteView& in) {
  const uint64_t depth = takeVarint(in);
  if (depth > kMostStackDepth) throw Damage(fmt::format("a stack is over {} deep, the limit", kMostStackDepth));
  Stack stack(depth);
  for (StackFrame& frame : stack) {
    frame.line = static_cast<uint32_t>(takeVarint(in));
    frame.column = static_cast<uint32_t>(takeVarint(in));
    for (std::string* text : {&frame.function, &frame.url, &frame.source}) {
      const uint64_t size = takeVarint(in);
      if (size > in.size()) throw Damage("a stack runs past the end of its chunk");
      *text = asText(std::exchange(in, in.subspan(size)).first(size));
    }
  }
  return stack;
}

void putVarint(Bytes& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<uint8_t>(value | 0x80));
  out.push_back(static_cast<uint8_t>(value));
}

uint64_t takeVarint(ByteView& in) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
    const uint8_t byte = in.front();
    in = in.subspan(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  throw Damage("a number runs past the end of its chunk");
}

}  // namespace framescope::capture
