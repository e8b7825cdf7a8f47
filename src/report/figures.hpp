#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/json_fwd.hpp"
#include "browser/adapter.hpp"
#include "frame/picture_change.hpp"
#include "stats/estimate.hpp"
#include "stats/noise.hpp"
#include "stats/paired.hpp"

// The forms of the figures that several reports share. None rounds to zero what is not zero.
namespace framescope::report {

/// {name, software}.
Json adapterJson(const browser::AdapterInfo& adapter);

/// {median, low, high}, then min, mean, max and count.
Json estimateJson(const stats::Estimate& estimate);
/// {median, low, high}.
Json intervalJson(const stats::Interval& interval);
/// Such as "1.90 ms (1.82 to 2.10)".
std::string estimateText(const stats::Estimate& ms);
/// Such as "1.82 to 2.10".
std::string intervalText(const stats::Estimate& ms);
/// A share of a time, in the unit that suits the whole: "0.250 ms" of 5 ms, but "0.250 µs" of 0.005 ms.
std::string partOfTimeText(double share, double wholeMs);

/// {ratio, low, high, significant, p}.
Json ratioJson(const stats::Ratio& ratio);
/// Such as "1.25", "0.27" or "0.0031".
std::string ratioText(double ratio);
/// Such as "34.2%" or "<0.1%", with one decimal.
std::string shareText(double share, int decimals);
/// A bar `columns` wide, of which `share` is filled.
std::string barText(double share, size_t columns);

Json pictureJson(const frame::PictureChange& change);
/// Such as "2.1% of pixels change visibly".
std::string pictureText(const frame::PictureChange& change);
std::string pictureUrl(const Image& picture);

Json noiseJson(const stats::Noise& noise);
/// A sentence for each way in which the machine was unsteady.
std::vector<std::string> noiseNotes(const std::optional<stats::Noise>& noise);

}  // namespace framescope::report
