#pragma once

#include "browser/page_source.hpp"
#include "query/page_study.hpp"
#include "record/capture_page.hpp"

namespace framescope::query {

/// The loads of a page that `profile` and `check` make. Each has a browser of its own, and so has the replay: the page
/// must neither share its GPU nor be offered its timestamps.
class PageRun {
 public:
  /// Bad input fails here, before a browser starts.
  PageRun(const std::string& page, const browser::Options& options, record::Trigger trigger);

  std::unique_ptr<const PageStudy> watch(double seconds, Progress& progress);
  /// The capture keeps what was watched, which may be null.
  void capture(capture::Writer& writer, const PageStudy* watched, Progress& progress);

 private:
  browser::PageSource page_;
  browser::Options options_;
  record::Trigger trigger_;
};

}  // namespace framescope::query
