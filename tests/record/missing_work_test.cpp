#include "record/missing_work.hpp"

#include <gmock/gmock.h>

namespace framescope::record {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(MissingWork, AnInsecureOriginComesBeforeTheWebGlThatThePageFellBackOn) {
  const PageSigns signs{.webGl = true, .threw = true, .insecureOrigin = "http://nas:8080"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGpu),
              AllOf(HasSubstr("http://nas:8080 is insecure"), HasSubstr("localhost"), HasSubstr("WebGL")));
}

TEST(MissingWork, WebGlNeedsNoSecureOriginOrAdapter) {
  const PageSigns signs{.refusedAdapter = true, .insecureOrigin = "http://nas:8080"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGl), AllOf(Not(HasSubstr("insecure")), HasSubstr("--timeout")));
  EXPECT_EQ(explainMissingWork({.webGpu = true}, WantedApis::WebGl), "It uses WebGPU already");
}

TEST(MissingWork, InputIsBlamedOnlyWhenNothingElseIsKnown) {
  PageSigns signs{.input = "click on <button>"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGpu), AllOf(HasSubstr(signs.input), HasSubstr("--headed")));
  signs.threw = true;
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGpu), HasSubstr("exception"));
  signs.refusedAdapter = true;
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGpu), HasSubstr("asked for an adapter"));
  signs.workers = {{"shared", "https://example.com/model.js"}};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGpu), HasSubstr("shared worker https://example.com/model.js"));
}

}  // namespace
}  // namespace framescope::record
