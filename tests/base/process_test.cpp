#include "base/process.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace framescope {
namespace {

using namespace std::chrono_literals;

TEST(Process, GivesItsStatusAndOutput) {
  const TemporaryFolder folder;
  Process process({.executable = "sh",
                   .arguments = {"-c", "echo \"$GREETING\"; exit 7"},
                   .environment = {{"GREETING", "a b"}},
                   .logFile = folder.path() / "log"});
  EXPECT_EQ(process.wait(30s), 7);
  EXPECT_EQ(readTextFile(folder.path() / "log"), "a b\n");
  EXPECT_THROW(Process({.executable = folder.path() / "missing"}), Error);
}

TEST(Process, ExchangesMoreThanThePipesHold) {
  Process echo({.executable = "sh", .arguments = {"-c", "cat <&3 >&4"}, .devToolsPipes = true});
  const std::string sent(16 << 20, 'x');
  std::string_view unsent = sent;
  std::string received;
  while (received.size() < sent.size()) ASSERT_TRUE(echo.exchange(unsent, received, 1s));
  EXPECT_TRUE(received == sent);
}

}  // namespace
}  // namespace framescope
