#include "browser/find_browser.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"

namespace framescope::browser {
namespace {

class Places : public testing::Test {
 protected:
  /// Makes those files in the home folder, and gives the ones that are found, in order.
  std::vector<std::string> found(System system, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
      create_directories((home.path() / file).parent_path());
      writeFile(home.path() / file, {});
    }
    const auto folders = [&](std::string_view name) {
      if (name == "LOCALAPPDATA") return home.path() / "Local";
      return name == "HOME" || name == "USERPROFILE" ? home.path() : "";
    };
    std::vector<std::string> names;
    for (const std::filesystem::path& place : browserPlaces(system, folders)) {
      const std::string name = place.lexically_relative(home.path()).generic_string();
      if (!name.empty() && !name.starts_with("..") && exists(place)) names.push_back(name);
    }
    return names;
  }

  TemporaryFolder home;
};

TEST_F(Places, OnLinuxAFlatpakComesBeforeDownloadsAndTheNewestOfThoseFirst) {
  const std::vector<std::string> files{".local/share/flatpak/exports/bin/org.chromium.Chromium",
                                       ".cache/ms-playwright/chromium-1208/chrome-linux64/chrome",
                                       ".cache/ms-playwright/chromium-978/chrome-linux/chrome",
                                       ".cache/puppeteer/chrome/linux-131.0.6778.204/chrome-linux64/chrome",
                                       ".cache/puppeteer/chrome/linux-131.0.6778.85/chrome-linux64/chrome"};
  EXPECT_EQ(found(System::Linux, files), files);
}

TEST_F(Places, OnMacOsTheProgramIsInsideItsBundle) {
  const std::string forTesting =
      "/chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing";
  const std::vector<std::string> files{"Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
                                       "Library/Caches/ms-playwright/chromium-1208" + forTesting,
                                       ".cache/puppeteer/chrome/mac_arm-140.0.1.2" + forTesting};
  EXPECT_EQ(found(System::MacOs, files), files);
}

TEST_F(Places, OnWindows) {
  const std::vector<std::string> files{"Local/Google/Chrome/Application/chrome.exe",
                                       "Local/ms-playwright/chromium-1208/chrome-win64/chrome.exe",
                                       ".cache/puppeteer/chrome/win64-140.0.1.2/chrome-win64/chrome.exe"};
  EXPECT_EQ(found(System::Windows, files), files);
}

TEST(ConfinedBrowser, KeepsItsProfileWhereBothSidesSeeIt) {
  EXPECT_EQ(folderSharedWith("/snap/bin/chromium", "/h"), "/h/snap/chromium/common");
  EXPECT_EQ(folderSharedWith("/var/lib/flatpak/exports/bin/com.google.Chrome", "/h"),
            "/h/.var/app/com.google.Chrome/cache");
  EXPECT_EQ(folderSharedWith("/usr/bin/google-chrome", "/h"), "");
}

}  // namespace
}  // namespace framescope::browser
