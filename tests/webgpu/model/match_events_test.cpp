#include "frame/match_events.hpp"

#include <gtest/gtest.h>

#include "support/stream_builder.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {
namespace {

struct PlannedDraw {
  const char* label;
  const char* code;
  int vertices;
};

std::vector<EventMatch> matchPasses(const std::vector<PlannedDraw>& first, const std::vector<PlannedDraw>& second) {
  const auto streamOf = [](const std::vector<PlannedDraw>& draws) {
    test::StreamBuilder builder;
    builder.call(Op::createCommandEncoder);
    builder.call(Op::beginRenderPass, {Dict{{"label", "main"}}});
    for (const auto& [label, code, vertices] : draws) {
      const ObjectId module = builder.make(Op::createShaderModule, {{"code", code}});
      builder.call(Op::setPipeline,
                   {builder.make(Op::createRenderPipeline, {{"label", label}, {"vertex", Dict{{"module", module}}}})});
      builder.call(Op::draw, {vertices});
    }
    builder.call(Op::end);
    builder.submit();
    return builder.flat();
  };
  const CallStream a = streamOf(first), b = streamOf(second);
  return matchEvents(Model(a), Model(b));
}

TEST(MatchEvents, FollowsLabelsPastAddedAndRemovedDraws) {
  EXPECT_EQ(matchPasses({{"sky", "s", 3}, {"tree", "t", 30}, {"rock", "r", 9}},
                        {{"bird", "s", 6}, {"rock", "edited", 12}, {"sky", "s", 3}}),
            (std::vector<EventMatch>{{1, 1}, {0, 2}, {4, 3}, {2, 4}, {3, 0}}));
}

TEST(MatchEvents, TellsUnlabelledDrawsApartByShaderAndSize) {
  EXPECT_EQ(matchPasses({{"", "a", 3}, {"", "a", 30}, {"", "b", 9}},
                        {{"", "a", 300}, {"", "a", 3}, {"", "a", 30}, {"", "edited", 9}}),
            (std::vector<EventMatch>{{1, 1}, {0, 2}, {2, 3}, {3, 4}, {4, 5}}));
}

TEST(MatchEvents, FollowsARenaming) {
  EXPECT_EQ(matchPasses({{"old", "a", 3}}, {{"new", "a", 3}}), (std::vector<EventMatch>{{1, 1}, {2, 2}}));
}

}  // namespace
}  // namespace framescope::webgpu
