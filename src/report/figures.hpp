#pragma once

#include "base/image.hpp"
#include "browser/adapter.hpp"
#include "frame/picture_change.hpp"
#include "results/estimate.hpp"
#include "stats/noise.hpp"
#include "stats/paired.hpp"

// The forms of the figures that several reports share. None rounds to zero what is not zero.
namespace framescope::report {

results::Adapter resultOf(const browser::AdapterInfo& adapter);
results::AdapterDetails detailsOf(const browser::AdapterInfo& adapter);
results::Interval resultOf(const stats::Interval& interval);
results::RatioRange resultOf(const stats::Ratio& ratio);
results::PictureChange resultOf(const frame::PictureChange& change);
results::Noise resultOf(const stats::Noise& noise);
inline results::Estimate resultOf(const stats::Estimate& estimate) { return results::estimateOf(estimate); }

template <typename Figure>
auto resultOf(const std::optional<Figure>& figure) {
  return figure ? std::optional(resultOf(*figure)) : std::nullopt;
}

/// Such as "1.90 ms (1.82 to 2.10)".
std::string estimateText(const stats::Estimate& ms);
/// Such as "1.82 to 2.10".
std::string intervalText(const stats::Estimate& ms);
/// A share of a time, in the unit that suits the whole: "0.250 ms" of 5 ms, but "0.250 µs" of 0.005 ms.
std::string partOfTimeText(double share, double wholeMs);
/// Such as "1.25", "0.27" or "0.0031".
std::string ratioText(double ratio);
/// A bar `columns` wide, of which `share` is filled.
std::string barText(double share, size_t columns);

std::string pictureUrl(const Image& picture);

/// A sentence for each way in which the machine was unsteady.
std::vector<std::string> noiseNotes(const std::optional<stats::Noise>& noise);

}  // namespace framescope::report
