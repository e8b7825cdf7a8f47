#include "base/process.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace framescope {
namespace {

using namespace std::chrono_literals;

TEST(Process, ListsOfFoldersAreSplitAsEachSystemWritesThem) {
  using Paths = std::vector<std::filesystem::path>;
  EXPECT_EQ(splitPathList(R"(C:\a b;;"D:\c")", System::Windows), (Paths{R"(C:\a b)", R"(D:\c)"}));
  EXPECT_EQ(splitPathList("/a;b::/c", System::MacOs), (Paths{"/a;b", "/c"}));
}

TEST(Process, GivesItsStatusAndOutput) {
  constexpr bool kOnWindows = kSystem == System::Windows;
  const TemporaryFolder folder;
  Process process(
      {.executable = kOnWindows ? "cmd" : "sh",
       .arguments = {kOnWindows ? "/c" : "-c", kOnWindows ? "echo %GREETING%& exit 7" : "echo \"$GREETING\"; exit 7"},
       .environment = {{"GREETING", "a b"}},
       .logFile = folder.path() / "log"});
  EXPECT_EQ(process.wait(30s), 7);
  EXPECT_EQ(readTextFile(folder.path() / "log"), kOnWindows ? "a b\r\n" : "a b\n");
  EXPECT_THROW(Process({.executable = folder.path() / "missing"}), Error);
}

TEST(Process, ExchangesMoreThanThePipesHold) {
  if (kSystem == System::Windows) GTEST_SKIP() << "tests/windows has the child for this";
  Process echo({.executable = "sh", .arguments = {"-c", "cat <&3 >&4"}, .devToolsPipes = true});
  const std::string sent(16 << 20, 'x');
  std::string_view unsent = sent;
  std::string received;
  while (received.size() < sent.size()) ASSERT_TRUE(echo.exchange(unsent, received, 1s));
  EXPECT_TRUE(received == sent);
}

}  // namespace
}  // namespace framescope
