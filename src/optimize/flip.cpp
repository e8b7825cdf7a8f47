#include "optimize/flip.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/interrupt.hpp"

namespace framescope::optimize {
namespace {

using Colour = std::array<float, 3>;
using Kernel = std::vector<float>;
constexpr double kPi = std::numbers::pi;
constexpr double kPixelsPerDegree = 3840 * kPi / 180;
/// Of the widest filter.
constexpr int kRadius = 10;
constexpr Colour kWhite{0.950428545F, 1, 1.088900371F};

/// A part of a picture, as one number for each pixel.
struct Plane {
  size_t width = 0;
  size_t height = 0;
  std::vector<float> values = std::vector<float>(width * height);
};

struct Window {
  size_t left = SIZE_MAX, top = SIZE_MAX, right = 0, bottom = 0;
};

Colour overWhite(const Colour& rgb) {
  return {(0.412386563F * rgb[0] + 0.357591491F * rgb[1] + 0.180450491F * rgb[2]) / kWhite[0],
          0.212636822F * rgb[0] + 0.715182982F * rgb[1] + 0.072180196F * rgb[2],
          (0.019330620F * rgb[0] + 0.119197164F * rgb[1] + 0.950372587F * rgb[2]) / kWhite[2]};
}

Colour rgbOf(const Colour& relative) {
  const float x = relative[0] * kWhite[0], y = relative[1], z = relative[2] * kWhite[2];
  return {3.241003275F * x - 1.537398934F * y - 0.498615861F * z,
          -0.969224334F * x + 1.875930071F * y + 0.041554224F * z,
          0.055639423F * x - 0.204011202F * y + 1.057148933F * z};
}

/// L*a*b*, with chroma weighed by lightness, as the Hunt effect has it.
Colour huntLabOf(Colour rgb) {
  for (float& channel : rgb) channel = std::clamp(channel, 0.0F, 1.0F);
  Colour curved = overWhite(rgb);
  constexpr float kKnee = 6.0F / 29;
  for (float& each : curved)
    each = each > kKnee * kKnee * kKnee ? std::cbrt(each) : each / (3 * kKnee * kKnee) + 4.0F / 29;
  const float lightness = 116 * curved[1] - 16;
  return {lightness, 5 * lightness * (curved[0] - curved[1]), 2 * lightness * (curved[1] - curved[2])};
}

float colourDistance(const Colour& one, const Colour& other) {
  const Colour a = huntLabOf(one), b = huntLabOf(other);
  return std::pow(std::abs(a[0] - b[0]) + std::sqrt((a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2])),
                  0.7F);
}

template <typename Weight>
Kernel kernelOf(int radius, const Weight& weight) {
  Kernel kernel;
  for (int offset = -radius; offset <= radius; ++offset) kernel.push_back(static_cast<float>(weight(offset)));
  // The positive weights add up to 1, and any negative ones to -1.
  float sums[2] = {};
  for (const float each : kernel) sums[each < 0] += std::abs(each);
  for (float& each : kernel) each /= sums[each < 0];
  return kernel;
}

/// Edges are repeated outwards.
Plane filtered(const Plane& plane, const Kernel& across, const Kernel& down) {
  const size_t width = plane.width, radius = across.size() / 2;
  Plane result{width, plane.height};
  std::vector<float> row(width + 2 * radius);
  const auto addScaled = [width](float* __restrict sum, const float* __restrict part, float weight) {
    for (size_t x = 0; x < width; ++x) sum[x] += weight * part[x];
  };
  for (size_t y = 0; y < plane.height; ++y) {
    std::ranges::fill(row, 0.0F);
    for (size_t tap = 0; tap < down.size(); ++tap)
      addScaled(&row[radius], &plane.values[width * (std::clamp(y + tap, radius, plane.height - 1 + radius) - radius)],
                down[tap]);
    std::fill_n(row.begin(), radius, row[radius]);
    std::fill_n(row.rbegin(), radius, row[radius + width - 1]);
    for (size_t tap = 0; tap < across.size(); ++tap) addScaled(&result.values[width * y], &row[tap], across[tap]);
  }
  throwIfInterrupted();
  return result;
}

/// One Gaussian of the eye's contrast sensitivity. `mass` gets its sum over the plane.
Plane blurred(const Plane& plane, double spread, double* mass = nullptr) {
  const auto weight = [&](int offset) {
    return std::exp(-kPi * kPi * offset * offset / (kPixelsPerDegree * kPixelsPerDegree * spread));
  };
  double sum = 0;
  for (int offset = -kRadius; offset <= kRadius; ++offset) sum += weight(offset);
  if (mass) *mass = std::sqrt(kPi / spread) * sum * sum;
  // The narrow ones have nothing further out.
  const Kernel kernel = kernelOf(spread < 0.01 ? kRadius / 2 : kRadius, weight);
  return filtered(plane, kernel, kernel);
}

/// What the eye gets of a picture: its colours, blurred, and the strength of its edges and points.
struct Percept {
  Percept(const Image& image, const Window& window) {
    static const auto linear = [] {
      std::array<float, 256> table{};
      for (size_t level = 0; level < table.size(); ++level) {
        const float value = static_cast<float>(level) / 255;
        table.at(level) = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
      }
      return table;
    }();
    luminance = redGreen = blueYellow = {window.right - window.left, window.bottom - window.top};
    for (size_t y = window.top, at = 0; y < window.bottom; ++y) {
      for (size_t x = window.left; x < window.right; ++x, ++at) {
        const uint8_t* pixel = &image.rgba[4 * (y * image.width + x)];
        const Colour xyz = overWhite({linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]});
        luminance.values[at] = xyz[1];
        redGreen.values[at] = xyz[0] - xyz[1];
        blueYellow.values[at] = xyz[1] - xyz[2];
      }
    }
    findFeatures();
    blur();
  }

  void findFeatures() {
    constexpr double kDeviation = 0.5 * 0.082 * kPixelsPerDegree;
    const auto bell = [](int offset) { return std::exp(-offset * offset / (2 * kDeviation * kDeviation)); };
    const int radius = static_cast<int>(std::ceil(3 * kDeviation));
    const Kernel smooth = kernelOf(radius, bell);
    const auto strength = [&](const Kernel& detector) {
      Plane one = filtered(luminance, detector, smooth);
      const Plane other = filtered(luminance, smooth, detector);
      for (size_t at = 0; at < one.values.size(); ++at)
        one.values[at] = std::sqrt(one.values[at] * one.values[at] + other.values[at] * other.values[at]);
      return one;
    };
    edges = strength(kernelOf(radius, [&](int offset) { return -offset * bell(offset); }));
    points = strength(
        kernelOf(radius, [&](int offset) { return (offset * offset / (kDeviation * kDeviation) - 1) * bell(offset); }));
  }

  void blur() {
    luminance = blurred(luminance, 0.0047);
    redGreen = blurred(redGreen, 0.0053);
    double wideMass = 0, narrowMass = 0;
    const Plane wide = blurred(blueYellow, 0.04, &wideMass), narrow = blurred(blueYellow, 0.025, &narrowMass);
    const auto share = static_cast<float>(34.1 * wideMass / (34.1 * wideMass + 13.5 * narrowMass));
    for (size_t at = 0; at < wide.values.size(); ++at)
      blueYellow.values[at] = share * wide.values[at] + (1 - share) * narrow.values[at];
  }

  Colour colourAt(size_t at) const {
    const float y = luminance.values[at];
    return rgbOf({y + redGreen.values[at], y, y - blueYellow.values[at]});
  }

  Plane luminance, redGreen, blueYellow, edges, points;
};

/// All that a difference can reach, with the surroundings that the filters need there.
Window windowOfDifferences(const Image& reference, const Image& test) {
  Window window;
  for (size_t y = 0; y < reference.height; ++y) {
    for (size_t x = 0; x < reference.width; ++x) {
      const size_t at = 4 * (y * reference.width + x);
      if (std::equal(&reference.rgba[at], &reference.rgba[at + 3], &test.rgba[at])) continue;
      window = {std::min(window.left, x), std::min(window.top, y), std::max(window.right, x + 1), y + 1};
    }
  }
  if (window.right == 0) return {0, 0, 0, 0};
  constexpr size_t kMargin = size_t{2} * kRadius;
  return {std::max(window.left, kMargin) - kMargin, std::max(window.top, kMargin) - kMargin,
          std::min<size_t>(window.right + kMargin, reference.width),
          std::min<size_t>(window.bottom + kMargin, reference.height)};
}

}  // namespace

std::vector<float> flipErrors(const Image& reference, const Image& test) {
  std::vector<float> errors(size_t{reference.width} * reference.height);
  const Window window = windowOfDifferences(reference, test);
  if (window.right == 0) return errors;
  const Percept one(reference, window), other(test, window);
  // Large distances are squeezed into the last twentieth of the scale.
  constexpr float kKneeDistance = 0.4F, kKneeError = 0.95F;
  const float most = colourDistance({0, 1, 0}, {0, 0, 1}), knee = kKneeDistance * most;
  for (size_t y = window.top, at = 0; y < window.bottom; ++y) {
    for (size_t x = window.left; x < window.right; ++x, ++at) {
      const Colour a = one.colourAt(at), b = other.colourAt(at);
      if (a == b) continue;
      const float distance = colourDistance(a, b);
      const float colour = distance < knee ? distance * kKneeError / knee
                                           : kKneeError + (distance - knee) / (most - knee) * (1 - kKneeError);
      const float feature = std::max(std::abs(one.edges.values[at] - other.edges.values[at]),
                                     std::abs(one.points.values[at] - other.points.values[at]));
      errors[y * reference.width + x] = std::pow(colour, 1 - std::sqrt(feature / std::numbers::sqrt2_v<float>));
    }
  }
  return errors;
}

}  // namespace framescope::optimize
