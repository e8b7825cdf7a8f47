#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/experiment_fixture.hpp"

namespace framescope::webgpu {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Draws 2 and 3 share a pipeline that blends and samples.
class Changes : public test::ExperimentFixture {
 protected:
  Changes() {
    const Array resources{image("grass").view, make(Op::createSampler, {{"label", "sharp"}})};
    beginPass("main", image("colour"));
    draw(pipeline("glass", test::kSamplingFragment, {{"blend", Dict{{"color", Dict{}}}}}), resources);
    call(Op::draw, {3});
    call(Op::end);
  }

  Change edit(EventId event, const std::string& source) {
    return subject().model.revise(subject().model.event(event), source, "edit", Stage::Fragment).change;
  }
};

TEST_F(Changes, NoneLeavesTheFrameAsItIs) { EXPECT_EQ(changed({}).stream, original()); }

TEST_F(Changes, TwoAreBothMade) {
  const Variant both = changed({{"blend-off"}, {"filter-trilinear"}});
  EXPECT_EQ(changesIn(both.stream), R"(
~ sharp minFilter=linear magFilter=linear mipmapFilter=linear maxAnisotropy=1
~ glass blend=none)");
  EXPECT_TRUE(both.effects.at(2).applies && both.effects.at(3).applies);
}

TEST_F(Changes, ALaterOneWorksOnWhatTheEarlierLeftAndOnlyInItsTarget) {
  const Variant both = changed({edit(3, test::kLoadingFragment), {"blend-off", {3}}});
  const Model model(both.stream);
  const auto blends = [&](EventId id) {
    return model.descriptor(model.pipeline(model.event(id)))["fragment"]["targets"][size_t{0}].has("blend");
  };
  EXPECT_EQ(fragmentSource(both.stream, 3), test::kLoadingFragment);
  EXPECT_EQ(fragmentSource(both.stream, 2), fragmentSource(original(), 2));
  EXPECT_TRUE(blends(2));
  EXPECT_FALSE(blends(3));
  EXPECT_EQ(both.effects.at(2).text, "is not its target");
}

TEST_F(Changes, AnEditedShaderIsBoundOnlyWhatItStillUses) {
  EXPECT_EQ(changesIn(changed({edit(3, test::kLoadingFragment)}).stream), R"(
+ new1 createShaderModule {label=edit code=WGSL}
+ new2 like glass module=new1
+ new3 new2.getBindGroupLayout 0
+ new4 like bound layout=new3 entries=[{binding=0 resource=grass-view}]
+ setPipeline new2
+ setBindGroup 0 new4
+ setPipeline glass
+ setBindGroup 0 bound)");
}

TEST_F(Changes, OneThatDoesNotFitTheFrameIsRefused) {
  const auto refusal = [&](const Change& change, const char* message) {
    EXPECT_THAT([&] { changed({change}); }, ThrowsMessage<Error>(HasSubstr(message)));
  };
  refusal({"blend-of"}, "no kind of change");
  refusal({"blend-off", {1}}, "event 1 is none");
  refusal({"blend-off", {9}}, "9");
  refusal({kShaderChange, {2}, ShaderEdit{{Stage::Compute}}}, "this event has no compute shader");
}

TEST(Experiments, EachHasANameOfItsOwn) {
  std::set<std::string_view> names{kShaderChange};
  for (const Experiment& experiment : experiments())
    EXPECT_TRUE(names.insert(experiment.name).second) << experiment.name;
  EXPECT_TRUE(names.contains("blend-off"));
}

}  // namespace
}  // namespace framescope::webgpu
