#include "browser/adb.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace framescope::browser {
namespace {

std::string listingOf(const std::string& rows) {
  return "* daemon not running; starting now at tcp:5037\nList of devices attached\r\n" + rows;
}

TEST(Adb, TakesTheOnlyReadyDeviceOrTheOneNamed) {
  EXPECT_EQ(chooseDevice(listingOf("R5CT\tdevice\r\n\r\n"), ""), "R5CT");
  EXPECT_EQ(chooseDevice(listingOf("10.0.0.2:5555\toffline\nR5CT\tdevice"), ""), "R5CT");
  EXPECT_EQ(chooseDevice(listingOf("emulator-5554\tdevice\nR5CT\tdevice"), "R5CT"), "R5CT");
}

TEST(Adb, EachTroubleHasItsCure) {
  const struct {
    std::string rows, serial, cure;
  } troubles[] = {{"", "", "turn on USB debugging"},
                  {"A\tunauthorized", "", "allow USB debugging in the prompt"},
                  {"A\tno permissions (missing udev rules?); see [x]", "", "plugdev"},
                  {"A\toffline", "", "plug it in again"},
                  {"A\tdevice\nB\tdevice", "", "A, B. Choose one with --serial"},
                  {"A\tdevice", "C", "no device C. Give --serial one of: A"}};
  for (const auto& trouble : troubles) {
    EXPECT_THAT([&] { chooseDevice(listingOf(trouble.rows), trouble.serial); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(trouble.cure)));
  }
}

}  // namespace
}  // namespace framescope::browser
