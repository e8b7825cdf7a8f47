#pragma once

#include "browser/page_source.hpp"
#include "record/capture_page.hpp"

namespace framescope::test {

/// Captures one frame of a page into `folder`.
inline std::filesystem::path capturePage(browser::Browser& browser, const std::string& page, uint32_t frame,
                                         const TemporaryFolder& folder) {
  std::filesystem::path path = folder.path() / "page.fscope";
  capture::Writer writer(path);
  Progress progress;
  record::capturePage(browser, browser::PageSource(page).url(), {.frame = frame}, writer, progress);
  return path;
}

}  // namespace framescope::test
