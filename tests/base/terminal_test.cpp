#include "base/terminal.hpp"

#include <gtest/gtest.h>

#include "base/utf8.hpp"

namespace framescope {
namespace {

TEST(Terminal, ControlCharactersAreWrittenAsEscapes) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xc2\x9b\xff é"), R"(a\x1b[2J\x0d\n\u009b\xff é)");
  EXPECT_EQ(printable("\xc0\x9b"), R"(\xc0\x9b)");
  const std::string rightToLeft = utf8FromUtf16(std::u16string(1, 0x202e));
  EXPECT_EQ(printable(rightToLeft), R"(\u202e)");
  EXPECT_EQ(printable("\xed\xa0\x80 \xf4\x90\x80\x80 \xe5\xbd"), R"(\xed\xa0\x80 \xf4\x90\x80\x80 \xe5\xbd)");
  EXPECT_EQ(printableLines("a\r\nb\r"), "a\nb\\x0d");
}

TEST(Utf16, JoinsSurrogates) { EXPECT_EQ(utf8FromUtf16(u"aé影🔥"), "aé影🔥"); }

TEST(Terminal, WidthCountsColumns) {
  EXPECT_EQ(displayWidth("e\u0301影\x1b[31mx\x1b[0m"), 4);
  EXPECT_EQ(displayWidth("µs █░…"), 6);
  EXPECT_EQ(displayWidth("🔥한"), 4);
  EXPECT_EQ(truncateToWidth("影の描画", 6), "影の…");
  EXPECT_EQ(truncateToWidth("shadow", 6), "shadow");
  EXPECT_EQ(truncateToWidth("shadow", 1), "…");
  EXPECT_EQ(padToWidth("影", 3), "影 ");
}

}  // namespace
}  // namespace framescope
