#include "base/terminal.hpp"

#include <gtest/gtest.h>

#include "base/utf8.hpp"

namespace framescope {
namespace {

TEST(Terminal, ControlCharactersAreWrittenAsEscapes) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xc2\x9b\xff é"), R"(a\x1b[2J\x0d\n\u009b\xff é)");
  EXPECT_EQ(printable("\xc0\x9b"), R"(\xc0\x9b)");
  std::string rightToLeft;
  appendUtf8(rightToLeft, 0x202e);
  EXPECT_EQ(printable(rightToLeft), R"(\u202e)");
  EXPECT_EQ(printableLines("a\r\nb\r"), "a\nb\\x0d");
}

TEST(Terminal, WidthCountsColumns) {
  EXPECT_EQ(displayWidth("e\u0301影\x1b[31mx\x1b[0m"), 4);
  EXPECT_EQ(truncateToWidth("影の描画", 6), "影の…");
  EXPECT_EQ(truncateToWidth("shadow", 6), "shadow");
  EXPECT_EQ(truncateToWidth("shadow", 1), "…");
  EXPECT_EQ(padToWidth("影", 3), "影 ");
}

}  // namespace
}  // namespace framescope
