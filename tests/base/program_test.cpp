#include "base/program.hpp"

#include <gtest/gtest.h>

namespace framescope {
namespace {

TEST(CommandLines, AreQuotedForTheirSystem) {
  EXPECT_EQ(commandLineText({"a=b", "it's", ""}, System::Linux), R"(a=b 'it'\''s' '')");
  EXPECT_EQ(commandLineText({R"(C:\a b\)", R"(x\"y)"}, System::Windows), R"("C:\a b\\" "x\\\"y")");
}

}  // namespace
}  // namespace framescope
