#include "frame/change.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/json.hpp"

namespace framescope::frame {
namespace {

constexpr Experiment kKinds[] = {{"blend-off", Probes::Bandwidth, "no blending"}, {"flat", Probes::Shading, ""}};

const std::vector<Change> kChanges{
    {"flat"},
    {"blend-off", {7, 3}},
    {kShaderChange, {3}, ShaderEdit{{shader::Stage::Vertex, shader::Stage::Fragment}, "// é\n", "new.wgsl"}}};

TEST(Change, IsListedInWords) {
  EXPECT_EQ(changeText(kChanges[0]), "flat everywhere");
  EXPECT_EQ(changeText(kChanges[1]), "blend-off in events 3, 7");
  EXPECT_EQ(changeText(kChanges[2]), "shader (vertex, fragment) in event 3");
}

TEST(Change, ComesBackFromJsonAsItWas) {
  const std::string saved = toText(changesJson(kChanges));
  EXPECT_EQ(saved, R"([{"kind":"flat"},{"kind":"blend-off","events":[3,7]},{"kind":"shader","events":[3],)"
                   R"("parameters":{"stages":["vertex","fragment"],"source":"// \u00e9\n","name":"new.wgsl"}}])");
  EXPECT_EQ(readChanges(Json::parse(saved), kKinds), kChanges);
}

TEST(Change, BadJsonIsRefusedWithItsPlaceAndCause) {
  const std::pair<const char*, const char*> refusals[] = {
      {R"({"kind":"flat"})", "the changes must be a list"},
      {R"([{"kind":"flat"}, 4])", "change 2: it must be an object"},
      {R"([{}])", "'kind' must be a string"},
      {R"([{"kind":"blend"}])", "'blend' is no kind of change. There are blend-off, flat, shader"},
      {R"([{"kind":"blend-off","event":[3]}])", "may have kind, events, parameters, but not 'event'"},
      {R"([{"kind":"blend-off","events":[]}])", "'events' must be a list of at least one"},
      {R"([{"kind":"blend-off","events":[-3]}])", "-3 is no event's id"},
      {R"([{"kind":"blend-off","events":[4294967299]}])", "4294967299 is no event's id"},
      {R"([{"kind":"flat","events":[3]}])", "flat only diagnoses"},
      {R"([{"kind":"shader","events":[3]}])", "needs its events, and the stages and source"},
      {R"([{"kind":"shader","parameters":{"stages":["pixel"],"source":"","name":""}}])", R"("pixel" is no stage)"},
      {R"([{"kind":"flat","parameters":{"stages":["vertex"],"source":"","name":""}}])", "flat takes no parameters"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { readChanges(Json::parse(refusal.first), kKinds); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace framescope::frame
