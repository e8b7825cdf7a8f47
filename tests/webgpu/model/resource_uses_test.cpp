#include <gtest/gtest.h>

#include "support/scene_builder.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {
namespace {

/// What a dispatch with this body does with `data`, which it may both read and write.
std::string useOfData(const std::string& body) {
  test::SceneBuilder scene;
  const ObjectId data = scene.buffer(64, frame::buffer_usage::kStorage);
  const std::string code = R"(struct Data { count: atomic<u32>, items: array<u32> }
    @group(0) @binding(0) var<storage, read_write> data: Data;
    fn put(item: u32) { data.items[0] = item; }
    @compute @workgroup_size(1) fn main() { )";
  scene.call(Op::beginComputePass, {Dict{}});
  scene.use(scene.computePipeline("work", code + body + "}"), {Dict{{"buffer", data}}});
  scene.call(Op::dispatchWorkgroups, {1});
  scene.call(Op::end);
  const CallStream stream = scene.done();
  const ResourceUses uses = usesIn(Model(stream));
  if (uses.of(data).empty()) return "nothing";
  return std::string(uses.of(data)[0].reads ? "r" : "") + (uses.of(data)[0].writes ? "w" : "");
}

TEST(ResourceUses, FollowWhatAShaderDoesWithABufferAndNotWhatItDeclares) {
  const std::pair<const char*, const char*> cases[] = {
      {"data.items[0] = 1;", "w"},
      {"put(arrayLength(&data.items));", "w"},
      {"atomicStore(&data.count, 1);", "w"},
      {"let first = data.items[0];", "r"},
      {"let count = atomicLoad(&data.count);", "r"},
      {"data.items[data.items[1]] = 1;", "rw"},
      {"data.items[0] += 1;", "rw"},
      {"data.items[0]++;", "rw"},
      {"atomicAdd(&data.count, 1);", "rw"},
      {"let first = &data.items[0]; *first = *first + 1;", "rw"},
      {"let length = arrayLength(&data.items);", "nothing"},
  };
  for (const auto& [body, expected] : cases) EXPECT_EQ(useOfData(body), expected) << body;
}

TEST(ResourceUses, ATextureThatIsBoundAndNeverSampledIsNotUsed) {
  test::SceneBuilder scene;
  const std::string code = std::string(test::kLoadingFragment) + "@group(0) @binding(1) var idle: texture_2d<f32>;";
  scene.pass("main", scene.image("target"), scene.pipeline("shade", code),
             {scene.image("loaded").view, scene.image("idle").view});
  scene.submit();
  std::map<std::string, bool> used;
  for (const results::Resource& each : OpenCapture(capture::Capture{.stream = scene.stream}).resources())
    used[each.label] = each.used;
  EXPECT_EQ(used, (std::map<std::string, bool>{{"target", true}, {"loaded", true}, {"idle", false}}));
}

}  // namespace
}  // namespace framescope::webgpu
