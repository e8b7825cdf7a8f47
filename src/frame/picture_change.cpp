#include "frame/picture_change.hpp"

#include <algorithm>
#include <cstdlib>

namespace framescope::frame {

PictureChange comparePictures(const Image& first, const Image& second) {
  PictureChange change{.resized = first.width != second.width || first.height != second.height};
  for (size_t y = 0; y < first.height; ++y) {
    for (size_t x = 0; x < first.width; ++x) {
      const size_t one = 4 * (y * first.width + x);
      const size_t other = 4 * (y * second.height / first.height * second.width + x * second.width / first.width);
      int error = 0;
      for (int channel = 0; channel < 4; ++channel)
        error = std::max(error, std::min(255, std::abs(first.level(one + channel) - second.level(other + channel))));
      change.differing += error > 0;
      change.visible += error > PictureChange::kVisibleLevels;
      change.meanError += error;
      change.maxError = std::max(change.maxError, error);
    }
  }
  for (double* sum : {&change.differing, &change.visible, &change.meanError})
    *sum /= static_cast<double>(first.width) * first.height;
  change.identical = change.maxError == 0 && !change.resized;
  return change;
}

}  // namespace framescope::frame
