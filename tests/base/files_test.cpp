#include "base/files.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/process.hpp"

namespace framescope {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  std::string textOf(std::string_view bytes) {
    writeFile(file, asBytes(bytes));
    return readTextFile(file);
  }
  ptrdiff_t entries() { return std::distance(fs::directory_iterator(folder.path()), {}); }

  TemporaryFolder folder;
  fs::path file = folder.path() / pathFromText("scène 1.txt");
};

TEST_F(Files, TextIsReadAsEditorsSaveIt) {
  EXPECT_EQ(textOf("\xef\xbb\xbfx\r\ny"), "x\r\ny");
  EXPECT_EQ(textOf(std::string_view("\xff\xfe\xe9\0\x3d\xd8\x00\xde", 8)), "é😀");
  EXPECT_EQ(textOf(std::string_view("\xfe\xff\x20\xac\0x", 6)), "€x");
  EXPECT_EQ(textOf(""), "");
}

TEST_F(Files, ReadsPastTheEndOrTheLimitAreRefused) {
  writeFile(file, asBytes("0123456789"));
  const InputFile input(file);
  EXPECT_EQ(asText(input.read(7, 3)), "789");
  EXPECT_THROW(input.read(7, 4), Error);
  EXPECT_THROW(input.read(1, UINT64_MAX), Error);
  EXPECT_THROW(readFile(file, 9), Error);
  EXPECT_THROW(readFile(folder.path()), Error);
}

TEST_F(Files, AnAbandonedOutputLeavesTheOldFileAndNothingElse) {
  writeFile(file, asBytes("good"));
  AtomicFile(file).write("half");
  EXPECT_EQ(readTextFile(file), "good");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AFileIsReplacedWhileItIsRead) {
  writeFile(file, asBytes("old"));
  {
    const InputFile input(file);
    writeFile(file, asBytes("newer"));
    EXPECT_EQ(asText(input.read(0, 3)), "old");
    EXPECT_EQ(readTextFile(file), "newer");
  }
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AnUnwritableOutputFailsAtOnce) {
  EXPECT_THROW(AtomicFile{folder.path() / "missing" / "out"}, Error);
  EXPECT_THROW(AtomicFile{folder.path()}, Error);
}

TEST_F(Files, AnOutputIsWrittenThroughALink) {
  if (kSystem == System::Windows) GTEST_SKIP() << "making a link needs a privilege";
  writeFile(file, asBytes("old"));
  fs::create_symlink(file, folder.path() / "link");
  writeFile(folder.path() / "link", asBytes("new"));
  EXPECT_EQ(readTextFile(file), "new");
}

}  // namespace
}  // namespace framescope
