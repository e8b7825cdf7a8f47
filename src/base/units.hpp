#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framescope {

/// "1,234,567".
std::string countText(uint64_t count);
/// "1 draw", "2 draws", "3 passes", "4 copies".
std::string counted(uint64_t count, std::string_view noun);
/// "512 B", "1.5 MiB".
std::string sizeText(uint64_t bytes);
/// Such as "34.2%" or "<0.1%", with one decimal.
std::string shareText(double share, int decimals);
/// Whole numbers as such, and others as briefly as reads back the same 32-bit float.
std::string numbersText(std::span<const double> values);
/// Milliseconds to three significant digits, without the unit: "123", "1.23", "0.00123".
std::string msText(double ms);

/// "'a'", "'a' and 'b'", or "'a', 'b' and 3 more".
std::string listOfNames(const std::vector<std::string>& names);

}  // namespace framescope
