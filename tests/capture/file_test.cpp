#include <cstring>
#include <fstream>
#include <random>

#include <gmock/gmock.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck.h>
#endif

#include "capture/reader.hpp"
#include "capture/writer.hpp"

namespace framescope::capture {
namespace {

using testing::HasSubstr;

Blob noiseBlob(size_t size, uint32_t seed) {
  std::mt19937 random(seed);
  Bytes bytes(size);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
  return Blob(std::move(bytes));
}

Capture smallCapture() {
  Capture capture{.metadata = {.url = "http://localhost/é", .firstFrame = 7, .notes = {{"a note", false}}}};
  capture.stream.setup = {{Op::createBuffer, {}, {Dict{{"size", 16}, {"label", "b"}}}, ObjectId{1}},
                          {Op::contents, ObjectId{1}, {Dict{{"offset", 0}}, noiseBlob(16, 1)}}};
  capture.stream.frame = {{Op::writeBuffer, {}, {ObjectId{1}, 0, noiseBlob(8, 2)}}, {Op::endFrame}};
  capture.results = {{Op::contents, ObjectId{1}, {Dict{{"offset", 0}}, noiseBlob(16, 3)}}};
  capture.stream.frame[0].stack = 1;
  capture.origins = {"three.js",
                     {{"f", "app.js", 3, 4, "add()", "src/app.js"}},
                     {{0, {"ball", "Mesh", "steel", "", "shadow", 1, 2}}},
                     {{"hash", {{7, 0, "fog"}}}}};
  capture.metadata.conditions = {800, 600, 2, 4, true, true, {{"click", "#start"}}};
  capture.stacks = {{{"draw", "app.js", 300, 2, "pass.draw(3) // é"}, {}}};
  return capture;
}

class CaptureFile : public testing::Test {
 protected:
  Bytes bytesOfCapture(const Capture& capture) {
    writeCapture(path, capture);
    return readFile(path);
  }

  Capture open(ByteView bytes) {
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << asText(bytes);
    return readCapture(path);
  }

  std::string refusal(ByteView bytes) {
    try {
      open(bytes);
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), ExitStatus::BadInput);
      return error.what();
    }
    return "it opened";
  }

  /// A file whose checksums are right, with one more chunk before its end.
  Bytes withChunk(const Bytes& chunk) {
    Bytes bytes = bytesOfCapture(smallCapture());
    bytes.insert(bytes.end() - static_cast<ptrdiff_t>(packChunk(kEndTag, {}).size()), chunk.begin(), chunk.end());
    return bytes;
  }

  /// A chunk with one call of `name`, whose one argument is given as bytes.
  static Bytes callChunk(std::string_view name, const Bytes& argument) {
    Bytes raw{1, 0, static_cast<uint8_t>(name.size())};
    raw.insert(raw.end(), name.begin(), name.end());
    raw.insert(raw.end(), {0, 0, 1});
    raw.insert(raw.end(), argument.begin(), argument.end());
    return packChunk(kCallsTag, raw);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder.path() / pathFromText("a capturé.fscope");
};

#ifdef FRAMESCOPE_PROPERTY_TESTS
Value anyValue(int depth) {
  switch (*rc::gen::resize(100, rc::gen::inRange(0, depth > 0 ? 9 : 7))) {
    case 0:
      return {};
    case 1:
      return *rc::gen::arbitrary<bool>();
    case 2:
      return *rc::gen::arbitrary<double>();
    case 3:
      return *rc::gen::arbitrary<int64_t>();
    case 4:
      return *rc::gen::arbitrary<std::string>();
    case 5:
      return ObjectId{*rc::gen::arbitrary<uint32_t>()};
    case 6:
      return Blob(*rc::gen::arbitrary<Bytes>());
    case 7:
      return Array{anyValue(depth - 1), anyValue(depth - 1)};
    default:
      return Dict{{*rc::gen::arbitrary<std::string>(), anyValue(depth - 1)}, {"label", anyValue(depth - 1)}};
  }
}

TEST_F(CaptureFile, AnyCallsComeBackAsTheyWent) {
  EXPECT_TRUE(rc::check([&] {
    Capture capture = smallCapture();
    for (Calls* calls : {&capture.stream.setup, &capture.stream.frame, &capture.results}) {
      for (int count = *rc::gen::inRange(0, 8); count > 0; --count) {
        calls->push_back({*rc::gen::element(Op::draw, Op::createTexture, Op::submit),
                          ObjectId{*rc::gen::arbitrary<uint32_t>()},
                          {anyValue(3), anyValue(0)},
                          ObjectId{*rc::gen::arbitrary<uint32_t>()}});
      }
    }
    const Capture read = open(bytesOfCapture(capture));
    RC_ASSERT(read.complete() && read.metadata == capture.metadata);
    RC_ASSERT(read.stream == capture.stream && read.results == capture.results);
  }));
}
#endif

// Calls are stored by name, and a chunk numbers names with its other strings, so these all get numbers above 256.
TEST_F(CaptureFile, OriginsAndConditionsComeBack) {
  const Capture read = open(bytesOfCapture(smallCapture()));
  EXPECT_EQ(read.origins, smallCapture().origins);
  EXPECT_EQ(read.metadata.conditions, smallCapture().metadata.conditions);
  EXPECT_EQ(read.origins.calls.at(0).subject.name(), "ball (steel, shadow)");
}

TEST_F(CaptureFile, EveryOperationComesBackFromAChunkOfManyNames) {
  constexpr Op kAll[] = {
#define FRAMESCOPE_OP(identifier, name, role, returns) Op::identifier,
#include "ops.inc"
#undef FRAMESCOPE_OP
  };
  Capture capture;
  Calls& calls = capture.stream.frame;
  for (int index = 0; index < 300; ++index) calls.push_back({Op::pushDebugGroup, {}, {std::to_string(index)}});
  for (uint32_t id = 1; id < 1000;) {
    for (const Op op : kAll) calls.push_back({op, ObjectId{id++}, {nameOf(op)}, ObjectId{7 * id}});
  }
  EXPECT_TRUE(open(bytesOfCapture(capture)).stream == capture.stream);
}

TEST(Calls, TenMillionOfThemTakeUnderHalfAGigabyteBesideTheirArguments) { EXPECT_LE(sizeof(Call), 48U); }

TEST_F(CaptureFile, EqualBytesAreStoredOnceAndLongOnesInPieces) {
  const size_t size = 2 * Blob::kPieceBytes + 5;
  Capture capture;
  capture.stream.frame.assign(3, {Op::writeBuffer, {}, {noiseBlob(size, 1)}});
  const Bytes bytes = bytesOfCapture(capture);
  EXPECT_LT(bytes.size(), size + 2000);
  EXPECT_TRUE(open(bytes).stream.frame.at(2).arg(0).blob().read() == noiseBlob(size, 1).read());
}

TEST_F(CaptureFile, EveryTruncationIsRefusedOrOpensAsIncompleteWithWholeCalls) {
  const Capture whole = smallCapture();
  const Bytes bytes = bytesOfCapture(whole);
  size_t withCalls = 0;
  for (size_t size = 0; size < bytes.size(); ++size) {
    const ByteView start(bytes.data(), size);
    if (const std::string message = refusal(start); message != "it opened") {
      EXPECT_THAT(message, HasSubstr(size == 0 ? "is empty" : "is cut off"));
      continue;
    }
    const Capture cut = open(start);
    EXPECT_FALSE(cut.complete());
    EXPECT_TRUE(cut.stream.setup.empty() || cut.stream.setup == whole.stream.setup);
    EXPECT_TRUE(cut.stream.frame.empty() || cut.stream == whole.stream);
    withCalls += !cut.stream.frame.empty();
  }
  EXPECT_GT(withCalls, 100U);
}

TEST_F(CaptureFile, EveryChangedByteIsRefused) {
  const Bytes bytes = bytesOfCapture(smallCapture());
  for (size_t index = 0; index < bytes.size(); ++index) {
    Bytes changed = bytes;
    changed[index] ^= 0x10;
    EXPECT_THAT(refusal(changed), HasSubstr(index < 8    ? "not a framescope capture"
                                            : index < 12 ? "newer"
                                                         : "damaged"))
        << index;
  }
}

TEST_F(CaptureFile, UnknownChunksAreSkippedAndUnknownCallsAreNot) {
  EXPECT_TRUE(open(withChunk(packChunk("NEXT", asBytes("from a later version")))).stream == smallCapture().stream);
  EXPECT_EQ(open(withChunk(callChunk("draw", {0}))).stream.frame.back().op, Op::draw);
  EXPECT_THAT(refusal(withChunk(callChunk("constructor", {0}))), HasSubstr("calls 'constructor'"));
}

TEST_F(CaptureFile, WhatIsPastALimitIsRefused) {
  constexpr uint8_t kArray = 8, kBlob = 7;
  Bytes nested;
  for (int depth = 0; depth < 100'000; ++depth) nested.insert(nested.end(), {kArray, 1});
  EXPECT_THAT(refusal(withChunk(callChunk("draw", nested))), HasSubstr("nests more than 32 deep"));
  EXPECT_THAT(refusal(withChunk(callChunk("draw", {kArray, 0xff, 0xff, 0xff, 0xff, 0x7f}))),
              HasSubstr("runs past the end"));
  EXPECT_THAT(refusal(withChunk(callChunk("draw", {kBlob, 1, 80}))), HasSubstr("not in the file"));

  constexpr size_t kTooMany = (size_t{2} << 30) / sizeof(Value) + 1;
  Bytes manyNulls{kArray};
  putVarint(manyNulls, kTooMany);
  manyNulls.resize(manyNulls.size() + kTooMany);
  EXPECT_THAT(refusal(withChunk(callChunk("draw", manyNulls))), HasSubstr("over 2 GiB of memory"));

  ChunkHeader huge{.tag = {'C', 'A', 'L', 'L'}, .storedBytes = 8, .rawBytes = 0xffffffff};
  huge.headerChecksum = huge.expectedHeaderChecksum();
  Bytes header(sizeof huge);
  std::memcpy(header.data(), &huge, sizeof huge);
  EXPECT_THAT(refusal(withChunk(header)), HasSubstr("larger than 64 MiB"));
}

TEST(Chunks, NoiseIsKeptWholeAndWhatLiesBesideItStillShrinks) {
  Bytes raw = noiseBlob(Blob::kPieceBytes, 1).read();
  const auto packedSize = [&] {
    const Bytes chunk = packChunk(kDataTag, raw);
    ChunkHeader header;
    std::memcpy(&header, chunk.data(), sizeof header);
    EXPECT_TRUE(unpackChunk(header, ByteView(chunk).subspan(sizeof header)) == raw);
    return chunk.size();
  };
  EXPECT_LT(packedSize(), raw.size() + 1000);
  // The last quarter now holds one bit in each byte.
  for (size_t at = raw.size() / 4 * 3; at < raw.size(); ++at) raw[at] &= 1;
  EXPECT_LT(packedSize(), raw.size() * 0.85);
}

TEST_F(CaptureFile, AnUnfinishedWriteLeavesTheOldFile) {
  const Bytes old = bytesOfCapture(smallCapture());
  Writer(path).begin({});
  EXPECT_EQ(readFile(path), old);
}

}  // namespace
}  // namespace framescope::capture
