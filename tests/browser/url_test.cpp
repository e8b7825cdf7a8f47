#include "browser/url.hpp"

#include <gmock/gmock.h>

namespace framescope::browser {
namespace {

using testing::FieldsAre;
using testing::Optional;

TEST(Url, DecodesEscapesAndLeavesTheRest) {
  EXPECT_EQ(percentDecode("/a%20b+%C3%a9%0D%0A[1]|100%/%zz%4"), "/a b+é\r\n[1]|100%/%zz%4");
  // The file server refuses a null, so it has to see it.
  EXPECT_EQ(percentDecode("a%00b"), std::string("a\0b", 3));
}

TEST(Url, EscapesAPathButForItsSlashes) {
  EXPECT_EQ(percentEncodePath("/a b//é#?%+-._~/"), "/a%20b//%C3%A9%23%3F%25%2B-._~/");
  EXPECT_EQ(percentEncodePath(""), "");
}

TEST(Url, ReadsAQuery) {
  const std::map<std::string, std::string> values{{"a", "2"}, {"b c", "x+y z=[0]"}, {"empty", ""}};
  EXPECT_EQ(parseQuery("a=1&&b%20c=x%2By+z=[0]&bare&empty=&a=2"), values);
  EXPECT_TRUE(parseQuery("").empty());
}

TEST(Url, SplitsAnAddress) {
  EXPECT_THAT(parseUrl("ws://[::1]:9222/devtools/browser/7?key=a%2F"),
              Optional(FieldsAre("ws", "::1", "9222", "/devtools/browser/7?key=a%2F")));
  EXPECT_THAT(parseUrl("http://phone"), Optional(FieldsAre("http", "phone", "", "")));
  EXPECT_FALSE(parseUrl("http://phone:port"));
}

TEST(Url, KnowsThePortsOfLoopback) {
  EXPECT_EQ(loopbackPort("http://LocalHost:5173/é b?x=http://a:1"), 5173);
  EXPECT_EQ(loopbackPort("ws://[::1]:9?a"), 9);
  EXPECT_EQ(loopbackPort("https://app.localhost"), 443);
  EXPECT_FALSE(loopbackPort("http://localhost.example.com:5173/"));
}

TEST(Url, ResolvesANameAgainstAFile) {
  EXPECT_EQ(resolveUrl("http://a:1/assets/app.js.map?v=2/3", "../src/é b.ts?raw"), "http://a:1/src/é b.ts?raw");
  EXPECT_EQ(resolveUrl("http://a/b.js", "../../c.ts"), "http://a/c.ts");
  EXPECT_EQ(resolveUrl("http://a/b/c.js", "/d.ts"), "http://a/d.ts");
  EXPECT_EQ(resolveUrl("http://a/b.js", "webpack://app/c.ts"), "webpack://app/c.ts");
  EXPECT_EQ(pathOfUrl("https://a/b/c.ts?t=1#d"), "/b/c.ts");
}

}  // namespace
}  // namespace framescope::browser
