#include "optimize/quality.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/units.hpp"
#include "frame/picture_change.hpp"
#include "frame/texels.hpp"
#include "optimize/flip.hpp"

namespace framescope::optimize {
namespace {

struct QualityLimits {
  double mean;
  double worst;
  /// The share of pixels that may differ by more than frame::PictureChange::kVisibleLevels.
  double visible;
};

QualityLimits limitsAt(Quality quality) {
  return quality == Quality::Invisible ? QualityLimits{0.03, 0.15, 0.001} : QualityLimits{0.06, 0.30, 0.1};
}

/// What the page is seen through, as a grey picture.
Image alphaOf(Image image) {
  for (size_t at = 0; at < image.rgba.size(); at += 4) std::fill_n(&image.rgba[at], 3, image.rgba[at + 3]);
  return image;
}

bool isClose(double one, double other, double tolerance) {
  return one == other || std::abs(one - other) <= tolerance * std::max(std::abs(one), std::abs(other));
}

}  // namespace

std::string_view nameOf(Quality quality) {
  constexpr std::string_view kNames[] = {"exact", "invisible", "close"};
  return kNames[static_cast<size_t>(quality)];
}

results::PictureError errorBetween(const Image& reference, const Image& test) {
  const frame::PictureChange change = frame::comparePictures(reference, test);
  results::PictureError error{change.identical, change.visible, static_cast<uint64_t>(change.maxError), 1, 1};
  if (change.resized) return error;
  std::vector<float> errors = flipErrors(reference, test);
  std::ranges::transform(errors, flipErrors(alphaOf(reference), alphaOf(test)), errors.begin(),
                         [](float a, float b) { return std::max(a, b); });
  error.mean = std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
  error.worst = std::ranges::max(errors);
  return error;
}

results::PictureError worseOf(const results::PictureError& one, const results::PictureError& other) {
  return {one.identical && other.identical, std::max(one.visible, other.visible),
          std::max(one.maxError, other.maxError), std::max(one.mean, other.mean), std::max(one.worst, other.worst)};
}

std::string faultAt(Quality quality, const results::PictureError& error, double share) {
  if (error.identical) return "";
  if (quality == Quality::Exact) return "the picture is not the same, byte for byte";
  const QualityLimits limits = limitsAt(quality);
  if (error.visible > share * limits.visible)
    return fmt::format("{} of the pixels change visibly", shareText(error.visible, 1));
  if (error.worst > share * limits.worst)
    return fmt::format("it shows in one place, with an error of {:.2f}", error.worst);
  return error.mean > share * limits.mean ? fmt::format("it shows, with a mean error of {:.3f}", error.mean) : "";
}

std::string plainFault(Quality quality, const Image& reference, const Image& test) {
  const frame::PictureChange change = frame::comparePictures(reference, test);
  return change.resized ? "the picture has another size" : faultAt(quality, {change.identical, change.visible});
}

bool isWithin(const frame::FrameOutputs::Part& reference, const frame::FrameOutputs::Part& test, double tolerance) {
  if (reference.bytes == test.bytes) return true;
  if (tolerance == 0 || reference.bytes.size() != test.bytes.size()) return false;
  if (reference.layout) {
    const frame::TextureFormat& format = *reference.layout->format;
    if (format.integer() || !test.layout || test.layout->format != &format) return false;
    const auto layout = frame::TexelLayout::of(*reference.layout, reference.region);
    for (size_t at = 0; at + layout.blockBytes <= test.bytes.size(); at += layout.blockBytes) {
      const auto close = [&](double a, double b) { return isClose(a, b, tolerance); };
      if (!std::ranges::equal(decodeTexel(format, layout, &reference.bytes[at]),
                              decodeTexel(format, layout, &test.bytes[at]), close))
        return false;
    }
    return true;
  }
  for (size_t at = 0; at + 4 <= test.bytes.size(); at += 4) {
    if (std::memcmp(&reference.bytes[at], &test.bytes[at], 4) == 0) continue;
    float one = 0, other = 0;
    std::memcpy(&one, &reference.bytes[at], 4);
    std::memcpy(&other, &test.bytes[at], 4);
    // Counts and indices read as floats that are not normal.
    if (!std::isnormal(one) || !std::isnormal(other) || !isClose(one, other, tolerance)) return false;
  }
  return true;
}

}  // namespace framescope::optimize
