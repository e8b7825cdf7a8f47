#pragma once

#include "optimize/patcher.hpp"
#include "optimize/search.hpp"

namespace framescope::query {

/// A search, with its result put into words.
struct Optimization {
  /// `frames` are as for optimize::SearchRequest. Changes are traced to the files under `root`.
  Optimization(frame::Backend& backend, const std::vector<const frame::OpenCapture*>& frames,
               const optimize::Standard& standard, const std::filesystem::path& root, double seconds,
               Progress& progress);

  results::Optimized result;
  /// What the patch makes of each file, by its absolute path.
  std::map<std::filesystem::path, std::string> patchedFiles;
  std::optional<Image> original;
  std::optional<Image> optimized;
  /// One for each of the result's points.
  std::vector<std::optional<Image>> pictures;
  std::optional<Error> stopped;
};

}  // namespace framescope::query
