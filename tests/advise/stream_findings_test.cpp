// The findings that the calls alone show, each beside the nearest frame that does not earn it.
#include <gmock/gmock.h>

#include "support/scene_builder.hpp"
#include "support/worded_findings.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::advise {
namespace {

class StreamFindings : public testing::Test, public test::SceneBuilder {
 protected:
  /// A line for each finding of the frame so far, which may then go on.
  std::string found() const {
    SceneBuilder whole = *this;
    whole.submit();
    std::string text;
    const webgpu::OpenCapture opened(capture::Capture{.stream = whole.stream});
    for (const test::WordedFinding& finding : test::wordedFindings({opened.model(), opened.habits()}))
      text += fmt::format("{}{} at {}: {}", text.empty() ? "" : "\n", finding.kind, finding.event, finding.lines[0]);
    return text;
  }

  /// The queue's calls and those that make objects stand outside the command buffer.
  void beforeCommands(const Call& early) { stream.frame.insert(stream.frame.end() - 1, early); }
  void madeInFrame() {
    beforeCommands(stream.setup.back());
    stream.setup.pop_back();
  }
  void upload(ObjectId target, uint64_t offset, const Bytes& bytes) {
    beforeCommands({Op::writeBuffer, ObjectId::None, {target, offset, Blob(bytes)}});
  }
  ObjectId labelledBuffer(const char* label, uint32_t usage) {
    return make(Op::createBuffer, {{"label", label}, {"size", 8}, {"usage", usage}});
  }
};

TEST_F(StreamFindings, PipelinesAndResourcesMadeInTheFrameAreNamed) {
  pipeline("early");
  EXPECT_EQ(found(), "");
  pipeline("late");
  madeInFrame();
  labelledBuffer("scratch", frame::buffer_usage::kStorage);
  madeInFrame();
  EXPECT_EQ(found(),
            "pipeline-in-frame at 0: 1 pipeline made during the frame: 'late'\n"
            "resource-in-frame at 0: 1 resource made during the frame: 'scratch'");
}

TEST_F(StreamFindings, SixteenBindGroupsMadeInTheFrameAreTooMany) {
  const ObjectId paint = pipeline("paint"), data = labelledBuffer("data", frame::buffer_usage::kStorage);
  for (int count = 0; count < 16; ++count) {
    EXPECT_EQ(found(), "");
    group(paint, data);
    madeInFrame();
  }
  EXPECT_EQ(found(), "bind-groups-in-frame at 0: 16 bind groups made during the frame");
}

TEST_F(StreamFindings, ThreeCallsThatRepeatTheStateOfTheirOwnPassAreTooMany) {
  const Image colour = image("colour");
  const ObjectId paint = pipeline("paint");
  const auto passOfRepeats = [&](int repeats) {
    beginPass("main", colour, {{"storeOp", "discard"}});
    for (int count = 0; count <= repeats; ++count) draw(paint);
    call(Op::end);
  };
  passOfRepeats(2);
  passOfRepeats(0);
  EXPECT_EQ(found(), "");
  passOfRepeats(1);
  EXPECT_EQ(found(), "redundant-state at 0: 3 calls set redundant state, which was already in force: 3 setPipeline");
}

TEST_F(StreamFindings, AStoredAttachmentIsUnreadUntilSomethingReadsIt) {
  const Image normals = image("normals");
  pass("geometry", normals, pipeline("paint"));
  EXPECT_EQ(found(), "unread-attachment at 1: geometry stores texture 'normals' (256 B), which is never read");
  pass("light", image("screen"), pipeline("lamp", test::kLoadingFragment), {normals.view}, {{"storeOp", "discard"}});
  EXPECT_EQ(found(), "");
}

TEST_F(StreamFindings, AnAttachmentThatTheNextFrameReadsIsNotUnread) {
  const Image history = image("history");
  pass("blend", image("screen"), pipeline("mix", test::kLoadingFragment), {history.view}, {{"storeOp", "discard"}});
  pass("keep", history, pipeline("paint"));
  EXPECT_EQ(found(), "");
}

TEST_F(StreamFindings, OnlyBytesThatWereThereAlreadyAreAnUnchangedUpload) {
  const ObjectId camera = labelledBuffer("camera", frame::buffer_usage::kStorage);
  stream.setup.push_back({Op::contents, camera, {frame::bufferRegion(0, 8), Blob(Bytes{1, 2, 3, 4, 5, 6, 7, 8})}});
  upload(camera, 0, {9, 9, 9, 9});
  EXPECT_EQ(found(), "");
  upload(camera, 4, {5, 6, 7, 8});
  upload(camera, 0, {9, 9, 9, 9, 5, 6, 7, 8});
  EXPECT_EQ(found(), "unchanged-upload at 0: 12 B of unchanged data uploaded again, in 2 calls: buffer 'camera'");
}

TEST_F(StreamFindings, AnUploadThatUndoesTheGpusWriteIsNeeded) {
  const ObjectId counter = labelledBuffer("counter", frame::buffer_usage::kStorage);
  upload(counter, 0, {1, 1, 1, 1});
  call(Op::clearBuffer, {counter});
  submit();
  call(Op::createCommandEncoder);
  upload(counter, 0, {1, 1, 1, 1});
  EXPECT_EQ(found(), "");
}

TEST_F(StreamFindings, ATextureUploadedAsItWasIsUnchanged) {
  const Image same = image("same"), other = image("other");
  fill(same, {7, 7, 7, 7});
  fill(other, {7, 7, 7, 8});
  for (const Image each : {same, other}) {
    const Array args{Dict{{"texture", each.texture}}, Blob(Bytes(256, 7)), Dict{{"bytesPerRow", 32}}, Array{8, 8}};
    beforeCommands({Op::writeTexture, ObjectId::None, args});
  }
  EXPECT_EQ(found(), "unchanged-upload at 0: 256 B of unchanged data uploaded again, in 1 call: texture 'same'");
}

TEST_F(StreamFindings, AUsageThatOnlyCapturingAddedIsAnError) {
  const ObjectId to = labelledBuffer("to", frame::buffer_usage::kStorage);
  call(Op::copyBufferToBuffer, {labelledBuffer("fine", frame::buffer_usage::kCopySrc), 0, to, 0, 8});
  EXPECT_EQ(found(), "");
  call(Op::copyBufferToBuffer, {labelledBuffer("from", frame::buffer_usage::kStorage), 0, to, 0, 8});
  const Image unbindable = image("unbindable", {{"usage", frame::texture_usage::kRenderAttachment}});
  pass("main", image("screen"), pipeline("copy", test::kLoadingFragment), {unbindable.view}, {{"storeOp", "discard"}});
  EXPECT_EQ(found(),
            "missing-usage at 2: Error: buffer 'from' is copied from but lacks COPY_SRC usage\n"
            "missing-usage at 0: Error: texture 'unbindable' is bound to a shader but lacks TEXTURE_BINDING usage");
}

}  // namespace
}  // namespace framescope::advise
