#include "report/numbers.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/json.hpp"

namespace framescope::report {
namespace {

bool isWhole(double value) { return std::abs(value) < 0x1p32 && value == std::floor(value); }

}  // namespace

std::string numbersText(std::span<const double> values) {
  std::string text;
  for (const double value : values) {
    text += text.empty() ? "" : ", ";
    text += isWhole(value) ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value));
  }
  return text;
}

Json numbersJson(std::span<const double> values) {
  Json json = Json::array();
  for (const double value : values) {
    json.push_back(isWhole(value)         ? Json(static_cast<int64_t>(value))
                   : std::isfinite(value) ? Json(value)
                                          : Json(fmt::format("{}", value)));
  }
  return json;
}

}  // namespace framescope::report
