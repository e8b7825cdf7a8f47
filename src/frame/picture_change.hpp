#pragma once

#include <string>
#include <vector>

#include "base/image.hpp"

namespace framescope::frame {

/// How one picture differs from another, in 8-bit levels of colour and alpha.
struct PictureChange {
  bool identical = true;
  /// The second was stretched to the size of the first.
  bool resized = false;
  /// The fractions of pixels that differ at all, and by more than kVisibleLevels in some channel.
  double differing = 0;
  double visible = 0;
  /// Of each pixel's largest difference.
  double meanError = 0;
  int maxError = 0;
  /// What else differs that the page or its user gets, such as "another canvas".
  std::vector<std::string> alsoChanges;

  static constexpr int kVisibleLevels = 8;
};

PictureChange comparePictures(const Image& first, const Image& second);

}  // namespace framescope::frame
