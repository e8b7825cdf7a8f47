#include <gtest/gtest.h>

#include "support/stream_builder.hpp"
#include "webgpu/model/resources.hpp"
#include "webgpu/rewrite/cut.hpp"
#include "webgpu/rewrite/empty_passes.hpp"
#include "webgpu/rewrite/repeat.hpp"
#include "webgpu/rewrite/replay_form.hpp"
#include "webgpu/rewrite/split_passes.hpp"
#include "webgpu/rewrite/timestamps.hpp"

namespace framescope::webgpu {
namespace {

using test::callsOf;
using test::outline;

/// Event 1 is a pass that clears, resolves and discards a transient attachment; 2 is a group around all its draws.
CallStream passOfDraws(int draws) {
  test::StreamBuilder b;
  const ObjectId colour =
      b.texture("rgba8unorm", texture_usage::kRenderAttachment | texture_usage::kTransientAttachment);
  const Dict attachment{
      {"view", colour}, {"resolveTarget", b.texture("rgba8unorm")}, {"loadOp", "clear"}, {"storeOp", "discard"}};
  b.call(Op::createCommandEncoder);
  b.call(Op::beginRenderPass, {Dict{{"colorAttachments", Array{attachment}}}});
  b.call(Op::setPipeline, {b.make(Op::createRenderPipeline, {{"depthStencil", Dict{{"depthCompare", "less"}}}})});
  b.call(Op::pushDebugGroup, {"all"});
  for (int draw = 0; draw < draws; ++draw) {
    b.call(Op::setStencilReference, {draw});
    b.call(Op::draw, {3});
  }
  b.call(Op::popDebugGroup);
  b.call(Op::end);
  b.submit();
  return b.flat();
}

std::string attachmentOperations(const CallStream& stream) {
  std::string text;
  for (const Call& pass : callsOf(stream.frame, Op::beginRenderPass)) {
    const Value& colour = pass.arg(0)["colorAttachments"][0];
    text.append(colour["loadOp"].text())
        .append("-")
        .append(colour["storeOp"].text())
        .append(colour.has("resolveTarget") ? "-resolve " : " ");
  }
  return text;
}

TEST(SplitPasses, ClearsFirstResolvesLastAndSetsTheStateAgain) {
  const CallStream split = splitPasses(passOfDraws(3), [](EventId event) { return event == 4; });
  EXPECT_EQ(outline(split.frame),
            "createCommandEncoder beginRenderPass#1 setPipeline setStencilReference draw#3 end "
            "beginRenderPass setPipeline setStencilReference draw#4 end "
            "beginRenderPass setPipeline setStencilReference draw#5 end finish submit");
  EXPECT_EQ(attachmentOperations(split), "clear-store load-store load-discard-resolve ");
  EXPECT_EQ(callsOf(split.frame, Op::setStencilReference).at(1).arg(0), Value(1));
}

TEST(ReplayUsage, KeepsAnAttachmentTransientUntilItIsStored) {
  const auto isTransient = [](const CallStream& stream) {
    return textureOf(withReplayUsage(stream).setup[0]).transient();
  };
  EXPECT_TRUE(isTransient(passOfDraws(1)));
  EXPECT_FALSE(isTransient(splitPasses(passOfDraws(1), [](EventId) { return true; })));
}

TEST(Timestamps, InsideAPassOneDrawEndsWhereTheNextBegins) {
  const StampedStream stamped = addTimestamps(passOfDraws(2), Stamping::InsidePasses);
  EXPECT_EQ(
      outline(stamped.stream.frame),
      "createCommandEncoder beginRenderPass#1 setPipeline pushDebugGroup#2 setStencilReference writeTimestamp draw#3 "
      "writeTimestamp setStencilReference draw#4 writeTimestamp popDebugGroup end finish submit read");
  ASSERT_EQ(stamped.spans.size(), 2U);
  EXPECT_EQ(std::tuple(stamped.spans[1].event, stamped.spans[1].begin, stamped.spans[1].end), std::tuple(4, 1, 2));
}

TEST(Timestamps, TakeAsManyQuerySetsAsTheyNeed) {
  const StampedStream stamped = addTimestamps(passOfDraws(2050), Stamping::SplitPasses);
  EXPECT_EQ(stamped.timestamps, 4100U);
  EXPECT_EQ(callsOf(stamped.stream.setup, Op::createQuerySet).size(), 2U);
  EXPECT_EQ(stamped.stream.frame.back().arg(0)["size"], Value(32));
}

TEST(Timestamps, OfDifferentStreamsNameTheSameQuerySet) {
  const auto setOf = [](int draws) {
    const StampedStream stamped = addTimestamps(passOfDraws(draws), Stamping::SplitPasses);
    return callsOf(stamped.stream.setup, Op::createQuerySet).at(0).result;
  };
  EXPECT_EQ(setOf(1), setOf(5));
}

TEST(Timestamps, ForMetalOnlyThePassesAroundACopyGetWork) {
  test::StreamBuilder b;
  b.call(Op::createCommandEncoder);
  b.call(Op::clearBuffer, {b.buffer(16, buffer_usage::kCopyDst)});
  b.call(Op::beginComputePass, {Dict{}});
  b.call(Op::dispatchWorkgroups, {1});
  b.call(Op::end);
  b.submit();
  EXPECT_EQ(outline(withWorkInEmptyPasses(addTimestamps(b.flat(), Stamping::Passes).stream).frame),
            "createCommandEncoder beginComputePass setPipeline dispatchWorkgroups end clearBuffer#1 "
            "beginComputePass setPipeline dispatchWorkgroups end beginComputePass#2 dispatchWorkgroups#3 end "
            "finish submit read");
}

TEST(Repeat, ADrawRunsInARowUnderOneSpanAndPassesItsOwnDepth) {
  const CallStream repeated = repeatEvents(passOfDraws(2), {{3, 4}});
  EXPECT_EQ(callsOf(repeated.frame, Op::draw).size(), 5U);
  EXPECT_EQ(callsOf(repeated.setup, Op::createRenderPipeline).at(0).arg(0)["depthStencil"]["depthCompare"],
            Value("less-equal"));
  for (const Stamping stamping : {Stamping::InsidePasses, Stamping::SplitPasses})
    EXPECT_EQ(addTimestamps(repeated, stamping).spans.size(), 2U);
}

TEST(Repeat, WhatADispatchChangesIsPutBackBeforeEachRound) {
  test::StreamBuilder b;
  const ObjectId pipeline = b.make(Op::createComputePipeline, {{"layout", "auto"}});
  b.call(Op::createCommandEncoder);
  b.call(Op::beginComputePass);
  b.call(Op::setPipeline, {pipeline});
  b.call(Op::setBindGroup, {0, b.group(pipeline, b.buffer(16, buffer_usage::kStorage))});
  b.call(Op::dispatchWorkgroups, {1});
  b.call(Op::end);
  b.submit();
  EXPECT_EQ(outline(repeatEvents(b.flat(), {{2, 2}}).frame),
            "createCommandEncoder copyBufferToBuffer "
            "beginComputePass#1 setPipeline setBindGroup dispatchWorkgroups#2 end copyBufferToBuffer "
            "beginComputePass#1 setPipeline setBindGroup dispatchWorkgroups#2 end finish submit");
}

TEST(Cut, ClosesWhatIsOpenAndStoresTheAttachments) {
  const CallStream whole = passOfDraws(2);
  const CallStream cut = cutAfter(Model(whole), 3);
  EXPECT_EQ(outline(cut.frame),
            "createCommandEncoder beginRenderPass#1 setPipeline pushDebugGroup#2 setStencilReference draw#3 "
            "popDebugGroup end finish submit");
  EXPECT_EQ(attachmentOperations(cut), "clear-store-resolve ");
  EXPECT_EQ(outline(cutBefore(Model(whole), 1).frame), "createCommandEncoder finish submit");
}

}  // namespace
}  // namespace framescope::webgpu
