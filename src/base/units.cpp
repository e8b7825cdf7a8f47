#include "base/units.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace framescope {

std::string countText(uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", countText(count / 1000), count % 1000);
}

std::string counted(uint64_t count, std::string_view noun) {
  std::string_view ending = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
  if (count == 1) {
    ending = "";
  } else if (noun.ends_with("vertex")) {
    noun.remove_suffix(2);
    ending = "ices";
  } else if (noun.ends_with("py") || noun.ends_with("ry")) {
    noun.remove_suffix(1);
    ending = "ies";
  }
  return fmt::format("{} {}{}", countText(count), noun, ending);
}

std::string sizeText(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  auto size = static_cast<double>(bytes) / 1024;
  std::string_view prefixes = "KMGTPE";
  for (; size >= 1024; size /= 1024) prefixes.remove_prefix(1);
  return fmt::format("{:.1f} {}iB", size, prefixes.front());
}

std::string shareText(double share, int decimals) {
  const double percent = 100 * share, least = std::pow(10, -decimals);
  return percent > 0 && percent < least ? fmt::format("<{:.{}f}%", least, decimals)
                                        : fmt::format("{:.{}f}%", percent, decimals);
}

std::string numbersText(std::span<const double> values) {
  std::string text;
  for (const double value : values) {
    const bool isWhole = std::abs(value) < 0x1p32 && value == std::floor(value);
    text += (text.empty() ? "" : ", ") +
            (isWhole ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value)));
  }
  return text;
}

std::string msText(double ms) {
  const int decimals = ms == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(ms))));
  return fmt::format("{:.{}f}", ms, std::clamp(decimals, 0, 6));
}

std::string listOfNames(const std::vector<std::string>& names) {
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    if (!name.empty() && std::ranges::find(distinct, name) == distinct.end()) distinct.push_back(name);
  }
  if (distinct.size() < 2) return distinct.empty() ? "" : distinct[0];
  if (distinct.size() == 2) return distinct[0] + " and " + distinct[1];
  return fmt::format("{}, {} and {}", distinct[0], distinct[1],
                     distinct.size() == 3 ? distinct[2] : fmt::format("{} more", distinct.size() - 2));
}

}  // namespace framescope
