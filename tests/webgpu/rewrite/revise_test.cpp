#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/scene_builder.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kVertex = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(1); }\n";
const std::string kFragment = "@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }\n";
const std::string kEdited = "fn fs() -> @location(0) vec4f { return vec4f(2); }\n";

Revision revised(const std::string& edit) {
  test::SceneBuilder scene;
  const ObjectId module = scene.make(Op::createShaderModule, {{"code", kVertex + kFragment}});
  const auto stage = [&](const char* entry) { return Dict{{"module", module}, {"entryPoint", entry}}; };
  scene.pass(
      "main", scene.image("colour"),
      scene.make(Op::createRenderPipeline, {{"layout", "auto"}, {"vertex", stage("vs")}, {"fragment", stage("fs")}}));
  const CallStream stream = scene.done();
  const Model model(stream);
  return model.revise(model.event(2), edit, "new.wgsl", {});
}

TEST(Revise, RefusesAnEditThatWouldLeaveTheOriginalRunning) {
  const auto refusal = [](const std::string& edit, const char* message) {
    EXPECT_THAT([&] { revised(edit); }, ThrowsMessage<Error>(HasSubstr(message))) << edit;
  };
  refusal(kVertex + "@fragment fn fss() -> @location(0) vec4f { return vec4f(2); }", "'fss', but this event runs 'fs'");
  refusal(kVertex + "fn fs() -> vec4f { return vec4f(2); }", "Mark it, and no other, @fragment");
  refusal(kVertex + "@fragmnt " + kEdited, "does not compile");
  refusal(kVertex, "changes nothing that this event runs, and lacks its fragment entry point");
}

TEST(Revise, TellsStagesOfOneNameApartByTheirModules) {
  test::SceneBuilder scene;
  const auto stage = [&](const char* code) {
    return Dict{{"module", scene.make(Op::createShaderModule, {{"code", code}})}, {"entryPoint", "main"}};
  };
  const Dict vertex = stage("@vertex fn main() -> @builtin(position) vec4f { return vec4f(1); }");
  const Dict fragment = stage("@fragment fn main() -> @location(0) vec4f { return vec4f(1); }");
  scene.pass("main", scene.image("colour"),
             scene.make(Op::createRenderPipeline, {{"layout", "auto"}, {"vertex", vertex}, {"fragment", fragment}}));
  const CallStream stream = scene.done();
  const Model model(stream);
  const std::string edit = "@fragment fn main() -> @location(0) vec4f { return vec4f(2); }";
  EXPECT_THAT(model.revise(model.event(2), edit, "new.wgsl", {}).replaced, ElementsAre(Stage::Fragment));
}

TEST(Revise, SaysWhatItLeavesAsItWas) {
  const Revision partial = revised("@fragment " + kEdited);
  EXPECT_THAT(partial.replaced, ElementsAre(Stage::Fragment));
  EXPECT_EQ(changeText(partial.change), "shader (fragment) in event 2");
  EXPECT_THAT(partial.warnings, ElementsAre(HasSubstr("has no vertex shader")));
  EXPECT_THAT(revised(kVertex + kFragment + "fn unused() {}").warnings, ElementsAre(HasSubstr("changes nothing")));
  EXPECT_THAT(revised(kVertex + "@fragment " + kEdited).warnings, ElementsAre());
}

}  // namespace
}  // namespace framescope::webgpu
