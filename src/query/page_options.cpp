#include "query/page_options.hpp"

#include <cstdio>

#include "base/terminal.hpp"
#include "browser/launch.hpp"
#include "record/page_conditions.hpp"

namespace framescope::query {
namespace {

constexpr int kLargestViewport = 16'384;
constexpr double kLeastScale = 0.1, kMostScale = 8;

void setViewport(browser::PageOptions& page, std::string_view option, std::string text) {
  const std::string given = text;
  for (const std::string_view sign : {"×", "X", ",", "*"}) {
    if (const size_t at = text.find(sign); at != std::string::npos) text.replace(at, sign.size(), "x");
  }
  int width = 0, height = 0;
  char more = 0;
  // NOLINTNEXTLINE(cert-err34-c): five digits cannot overflow
  const bool read = std::sscanf(text.c_str(), "%5d x %5d %c", &width, &height, &more) == 2;
  if (!read || std::min(width, height) < 1 || std::max(width, height) > kLargestViewport) {
    throw inputError("{} takes a width and a height from 1 to {}, such as 1280x720, not '{}'.", option,
                     kLargestViewport, given);
  }
  page.conditions.width = width;
  page.conditions.height = height;
  page.setsViewport = true;
}

/// The browser's own flags for these would be overridden by the size that we give a headless tab.
void takeSizeFlags(browser::Options& options) {
  constexpr std::string_view kSize = "--window-size=", kScale = "--force-device-scale-factor=";
  const capture::Conditions asked = options.page.conditions, usual;
  for (const std::string& flag : options.extraArguments) {
    if (flag.starts_with(kSize) && asked.width == usual.width && asked.height == usual.height)
      setViewport(options.page, "--window-size", flag.substr(kSize.size()));
    const double scale = flag.starts_with(kScale) ? std::strtod(flag.c_str() + kScale.size(), nullptr) : 0;
    if (scale >= kLeastScale && scale <= kMostScale && asked.scale == usual.scale)
      options.page.conditions.scale = scale;
  }
}

}  // namespace

void addPageOptions(Command& command, browser::Options& options) {
  browser::PageOptions& page = options.page;
  command.parsedOption("--viewport", "WxH", "The window's size in CSS pixels (default: 1280x720)",
                       [&page](const std::string& text) { setViewport(page, "--viewport", text); });
  command.option("--scale", "N", page.conditions.scale, "The device pixel ratio").range(kLeastScale, kMostScale);
  command.option("--cpu-slowdown", "N", page.conditions.cpuSlowdown, "Run the page's thread N times slower")
      .range(1, 100);
  const auto addStep = [&](const char* kind, const char* valueName, const char* help) {
    const auto store = [&page, kind](const std::string& text) {
      if (text.empty()) throw inputError("--{} needs a value.", kind);
      page.conditions.steps.push_back({kind, text});
    };
    Argument& step = command.parsedOption(fmt::format("--{}", kind), valueName, help, store);
    step.repeats = step.inOrder = true;
  };
  addStep("click", "SELECTOR", "Click this element. Steps are taken in the order given, before frames are counted");
  addStep("eval", "JS", "A step: run this script in the page, and await it");
  addStep("wait-for", "SELECTOR", "A step: wait until the page has such an element");
  command.parsedOption("--storage-state", "FILE", "Start with the cookies and local storage that Playwright saved",
                       [&page](const std::string& file) { record::readStorageState(pathFromText(file), page); });
  command.flag("--deterministic", page.conditions.deterministic,
               "Advance the page's clocks by 1/60 s a frame, and seed its random numbers");
}

browser::Options optionsForPage(browser::Options options, const browser::PageSource& page) {
  if (options.page.conditions.storageState && options.attaches())
    throw inputError("--storage-state would replace the cookies of a running browser. Log in there instead");
  if (!options.headed) takeSizeFlags(options);
  options.page.setsViewport |= options.page.conditions.scale != 1;
  options.page.folder = page.folder();
  options.width = options.page.conditions.width;
  options.height = options.page.conditions.height;
  return browser::forPages(std::move(options));
}

void warnOfPageOptions(const browser::Options& options) {
  if (options.page.conditions != capture::Conditions{})
    warn("this is a capture already, so the options that say how to run a page have no effect");
}

}  // namespace framescope::query
