#include "advise/amounts.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <string>

namespace framescope::advise {
namespace {

struct TypedAmount {
  double number = 0;
  /// In lower case.
  std::string unit;
};

std::string_view withoutSpacesAround(std::string_view text) {
  // With the no-break spaces that word processors put before a unit.
  constexpr std::string_view kSpaces[] = {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf"};
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::optional<TypedAmount> splitAmount(std::string_view text) {
  text = withoutSpacesAround(text);
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.+-eE")));
  char* end = nullptr;
  TypedAmount amount{std::strtod(digits.c_str(), &end)};
  if (end == digits.c_str() || !std::isfinite(amount.number)) return std::nullopt;
  amount.unit = withoutSpacesAround(text.substr(end - digits.c_str()));
  std::ranges::transform(amount.unit, amount.unit.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return amount;
}

}  // namespace

std::optional<double> parseSize(std::string_view text) {
  constexpr std::string_view kDecimal[] = {"", "kilo", "mega", "giga", "tera"};
  constexpr std::string_view kBinary[] = {"", "kibi", "mebi", "gibi", "tebi"};
  const std::optional<TypedAmount> amount = splitAmount(text);
  if (!amount) return std::nullopt;
  for (size_t power = 0; power < std::size(kDecimal); ++power) {
    for (const bool binary : {false, true}) {
      const std::string word((binary ? kBinary : kDecimal)[power]);
      const std::string symbol = word.substr(0, 1) + (binary && power > 0 ? "i" : "");
      const std::string& unit = amount->unit;
      if (unit != symbol && unit != symbol + "b" && unit != word + "byte" && unit != word + "bytes") continue;
      // The product of 4.35 and 1,000 falls just short of 4,350.
      const double bytes = std::floor(amount->number * std::pow(binary ? 1024 : 1000, power) + 1e-4);
      return std::isfinite(bytes) ? std::optional(bytes) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<double> parseMs(std::string_view text) {
  const std::optional<TypedAmount> amount = splitAmount(text);
  return amount && (amount->unit.empty() || amount->unit == "ms") ? std::optional(amount->number) : std::nullopt;
}

}  // namespace framescope::advise
