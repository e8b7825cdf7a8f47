#include <gmock/gmock.h>

#include "cli/command_line.hpp"

namespace framescope::cli {
namespace {

struct SampleSettings {
  std::string page;
  std::vector<std::filesystem::path> files;
  uint32_t frames = 1;
  std::optional<double> after;
  std::filesystem::path output;
  std::vector<std::string> flags;
  bool json = false;
};

SampleSettings parseSample(std::vector<std::string> words) {
  SampleSettings settings;
  Command command("sample");
  command.positional("PAGE|FILE", settings.page, "");
  command.positional("FILE.wgsl", settings.files, "").required(false);
  command.option("--frames", "K", settings.frames, "").range(1, 100);
  command.option("--after", "SECONDS", settings.after, "");
  command.option("-o,--output", "FILE", settings.output, "");
  command.option("--arg", "FLAG", settings.flags, "");
  command.flag("--json", settings.json, "");
  command.run([](const Reply&) { return ExitStatus::CheckFailed; });
  words.insert(words.begin(), "sample");
  EXPECT_EQ(runCommandLine({command}, words, {}), ExitStatus::CheckFailed);
  return settings;
}

TEST(Command, StoresEveryKindOfArgument) {
  const SampleSettings settings = parseSample({"--arg", "--a=1,2", "p", "--arg=[b]", "--json", "x", "[y,z]",
                                               "--frames=010", "--after", "-0.5", "-o", "a b", "--", "-w"});
  EXPECT_EQ(settings.page, "p");
  EXPECT_THAT(settings.files, testing::ElementsAre("x", "[y,z]", "-w"));
  EXPECT_THAT(settings.flags, testing::ElementsAre("--a=1,2", "[b]"));
  EXPECT_EQ(settings.frames, 10);
  EXPECT_EQ(settings.after, -0.5);
  EXPECT_EQ(settings.output, "a b");
  EXPECT_TRUE(settings.json);
}

TEST(Command, KeepsDefaults) {
  const SampleSettings settings = parseSample({"p"});
  EXPECT_EQ(settings.frames, 1);
  EXPECT_FALSE(settings.after || settings.json);
}

TEST(Command, RefusesBadValuesByName) {
  const auto refuses = [](const std::vector<std::string>& words, const char* message) {
    EXPECT_THAT([&] { parseSample(words); }, testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
  };
  refuses({}, "PAGE|FILE is required");
  refuses({"p", "--frames", "-1"}, "--frames must be at least 1");
  refuses({"p", "--frames", "99999999999999999999"}, "--frames must be at most 100");
  refuses({"p", "--frames", "1.5"}, "--frames takes a whole number");
  refuses({"p", "--after", "nan"}, "--after takes a number");
  refuses({"p", "-o"}, "--output needs a value");
}

}  // namespace
}  // namespace framescope::cli
