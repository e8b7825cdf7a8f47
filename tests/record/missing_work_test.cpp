#include "record/missing_work.hpp"

#include <gmock/gmock.h>

namespace framescope::record {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(MissingWork, AnInsecureOriginComesBeforeTheExceptionThatItLedTo) {
  const PageSigns signs{.threw = true, .insecureOrigin = "http://nas:8080"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::Both),
              AllOf(HasSubstr("http://nas:8080 is insecure"), HasSubstr("localhost")));
}

TEST(MissingWork, WebGlNeedsNoSecureOriginOrAdapter) {
  const PageSigns signs{.refusedAdapter = true, .insecureOrigin = "http://nas:8080"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::WebGl), AllOf(Not(HasSubstr("insecure")), HasSubstr("--timeout")));
  EXPECT_EQ(explainMissingWork({.webGpu = true}, WantedApis::WebGl), "It uses WebGPU already");
}

TEST(MissingWork, InputIsBlamedOnlyWhenNothingElseIsKnown) {
  PageSigns signs{.input = "click on <button>"};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::Both), AllOf(HasSubstr(signs.input), HasSubstr("--headed")));
  signs.threw = true;
  EXPECT_THAT(explainMissingWork(signs, WantedApis::Both), HasSubstr("exception"));
  signs.refusedAdapter = true;
  EXPECT_THAT(explainMissingWork(signs, WantedApis::Both), HasSubstr("asked for an adapter"));
  signs.workers = {{"shared", "https://example.com/model.js"}};
  EXPECT_THAT(explainMissingWork(signs, WantedApis::Both), HasSubstr("shared worker https://example.com/model.js"));
}

}  // namespace
}  // namespace framescope::record
