#include "webgpu/rewrite/count_draws.hpp"

#include <gtest/gtest.h>

#include "frame/region.hpp"
#include "support/stream_builder.hpp"

namespace framescope::webgpu {
namespace {

TEST(Primitives, FollowTheTopology) {
  EXPECT_EQ(primitivesOf("triangle-list", 8), 2U);
  EXPECT_EQ(primitivesOf("triangle-strip", 8), 6U);
  EXPECT_EQ(primitivesOf("triangle-strip", 1), 0U);
  EXPECT_EQ(primitivesOf("line-strip", 8), 7U);
  EXPECT_EQ(primitivesOf("line-list", 7), 3U);
  EXPECT_EQ(primitivesOf("point-list", 7), 7U);
}

/// The vertices and primitives of one draw, whose arguments are in a buffer of these words.
std::pair<uint64_t, uint64_t> countIndirect(Op op, const std::vector<uint32_t>& words,
                                            const std::function<Array(ObjectId)>& arguments) {
  test::StreamBuilder page;
  const ByteView bytes = bytesOf(words);
  const ObjectId buffer = page.buffer(bytes.size(), buffer_usage::kIndirect);
  page.call(Op::createCommandEncoder);
  page.call(Op::beginRenderPass, {Dict{{"colorAttachments", Array{Dict{{"view", page.texture("rgba8unorm")}}}}}});
  page.call(Op::setPipeline, {page.make(Op::createRenderPipeline, {{"layout", "auto"}})});
  page.call(op, arguments(buffer));
  page.call(Op::end);
  page.submit();

  const DrawCounting counting = countDraws(page.flat(), std::vector<EventId>{2});
  std::vector<Bytes> reads;
  for (const Call& read : test::callsOf(counting.stream.frame, Op::read)) {
    const ByteView part =
        read.self == buffer ? bytes.subspan(read.arg(0)["offset"].u64(), read.arg(0)["size"].u64()) : ByteView();
    reads.emplace_back(part.begin(), part.end());
  }
  const DrawCounters counters = counting.decode(reads).at(2);
  return {counters.vertices, counters.primitives};
}

// SwiftShader has no multi-draw, so the browser tests reach it only on a real GPU.
TEST(CountDraws, AddsUpAMultiDrawAsFarAsItsCountBufferSays) {
  const std::vector<uint32_t> words{2, 3, 1, 0, 0, 6, 2, 0, 0, 30, 1, 0, 0};
  const auto count = [&](Op op, auto arguments) { return countIndirect(op, words, arguments); };
  using Counted = std::pair<uint64_t, uint64_t>;
  EXPECT_EQ(count(Op::multiDrawIndirect, [](ObjectId id) { return Array{id, 4, 3}; }), Counted(45, 15));
  EXPECT_EQ(count(Op::multiDrawIndirect, [](ObjectId id) { return Array{id, 4, 3, id, 0}; }), Counted(15, 5));
  EXPECT_EQ(count(Op::multiDrawIndirect, [](ObjectId id) { return Array{id, 4, 1, id, 0}; }), Counted(3, 1));
  EXPECT_EQ(count(Op::multiDrawIndirect, [](ObjectId id) { return Array{id, 4, 0}; }), Counted(0, 0));
}

TEST(CountDraws, StepsThroughIndexedArgumentsFiveWordsAtATime) {
  EXPECT_EQ(countIndirect(Op::multiDrawIndexedIndirect, {6, 2, 0, 0, 0, 3, 5, 3, 0, 0},
                          [](ObjectId id) {
                            return Array{id, 0, 2};
                          }),
            (std::pair<uint64_t, uint64_t>(27, 9)));
}

}  // namespace
}  // namespace framescope::webgpu
