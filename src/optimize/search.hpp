#pragma once

#include "optimize/race.hpp"
#include "optimize/view.hpp"

namespace framescope::optimize {

/// A choice that looked good enough, and was timed.
struct Point {
  Choice choice;
  stats::Ratio ratio;
  results::PictureError error;
  std::optional<Image> picture;
};

struct Found {
  std::vector<Candidate> candidates;
  /// The best, which is empty if nothing can be won.
  Point best{.ratio = {{1, 1, 1}}, .error = {.identical = true}};
  /// The unchanged frame, as it was timed in turns with the best.
  std::optional<double> frameMs;
  /// The ratio for those of its changes that `isInPatch` took.
  std::optional<stats::Ratio> ofPatch;
  /// By candidate: the share of the frame that it saved when it was added to those before it.
  std::map<size_t, stats::Interval> savings;
  /// By candidate: why it was not taken.
  std::map<size_t, std::string> rejections;
  std::vector<Point> points;
  std::optional<Image> original;
  size_t tried = 0;
  /// Those for which there was no time.
  size_t untried = 0;
  std::vector<std::string> notes;
  /// What cut it short. The best has then been neither checked on further frames nor timed afresh.
  std::optional<Error> stopped;
};

struct SearchRequest {
  /// Plans are made for the first, and searched for on every other one. The rest only check the winner.
  std::vector<const frame::OpenCapture*> frames;
  const measure::Timing& timing;
  const ShaderTexts& shaders;
  Standard standard;
  std::function<bool(const Option&)> isInPatch;
  uint32_t seed = std::random_device{}();
};

/// Finds the set of changes that makes the frame fastest and keeps to the standard. docs/optimize.md gives the method.
Found search(frame::Backend& backend, const SearchRequest& request, const Deadline& deadline, Progress& progress);

}  // namespace framescope::optimize
