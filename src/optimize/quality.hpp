#pragma once

#include "frame/whole_frame.hpp"
#include "results/results.hpp"

// What "looks the same" means. docs/optimize.md gives the limits and their reasons.
namespace framescope::optimize {

enum class Quality { Exact, Invisible, Close };

std::string_view nameOf(Quality quality);

results::PictureError errorBetween(const Image& reference, const Image& test);
/// The larger of each figure.
results::PictureError worseOf(const results::PictureError& one, const results::PictureError& other);
/// Why it is not good enough, or empty. A `share` under 1 allows only that much of each limit.
std::string faultAt(Quality quality, const results::PictureError& error, double share = 1);
/// The same, where it can be told without the slow perceptual measure.
std::string plainFault(Quality quality, const Image& reference, const Image& test);

/// Whether each number is equal, or with a tolerance is a float within that share of the other.
bool isWithin(const frame::FrameOutputs::Part& reference, const frame::FrameOutputs::Part& test, double tolerance);

}  // namespace framescope::optimize
