#pragma once

#include <memory>

#include "results/results.hpp"
#include "timeline/page.hpp"

namespace framescope::query {

/// A recording of a running page, with what it comes to.
struct PageStudy {
  explicit PageStudy(timeline::Recording seen) : recording(std::move(seen)), page(recording) {}
  PageStudy(const PageStudy&) = delete;
  PageStudy& operator=(const PageStudy&) = delete;

  /// Of the text that a capture holds. Null if that is empty; and, with a warning, if it cannot be read.
  static std::shared_ptr<const PageStudy> saved(const std::string& text);

  /// All that can be said with no captured frame.
  results::PageReport report() const;

  const timeline::Recording recording;
  const timeline::Page page;
};

}  // namespace framescope::query
