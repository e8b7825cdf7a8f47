#pragma once

#include <optional>
#include <string_view>

// Amounts as people type them. A comma is refused, since it may mark decimals or thousands.
namespace framescope::advise {

/// The whole bytes in "256 KB", "2mb", "1.5 GiB" or "64k". Case is ignored; KB is 1,000 and KiB 1,024.
std::optional<double> parseSize(std::string_view text);
/// The milliseconds in "8 ms" or "16.6".
std::optional<double> parseMs(std::string_view text);

}  // namespace framescope::advise
