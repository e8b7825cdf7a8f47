#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/json.hpp"
#include "results/results.hpp"

namespace framescope::results {
namespace {

void beginObject(Json& json) {
  if (json.is_null()) json = Json::object();
}

Json& member(Json& json, const char* name) { return json[name]; }

template <typename T>
bool isPresent(const T& value) {
  if constexpr (requires { value.empty(); }) {
    return !value.empty();
  } else {
    return static_cast<bool>(value);
  }
}

template <typename T>
requires std::is_arithmetic_v<T> || std::same_as<T, std::string>
void write(Json& json, const T& value) { json = value; }

template <typename T>
requires std::is_enum_v<T>
void write(Json& json, T value) { json = nameOf(value); }

void write(Json& json, const Raw& value) { json = value ? *value : Json(); }

void write(Json& json, const Numbers& numbers) {
  json = Json::array();
  for (const double value : numbers.values) {
    const bool isWhole = std::abs(value) < 0x1p32 && value == std::floor(value);
    json.push_back(isWhole                ? Json(static_cast<int64_t>(value))
                   : std::isfinite(value) ? Json(value)
                                          : Json(fmt::format("{}", value)));
  }
}

void write(Json& json, const Scalars& scalars) {
  write(json, Numbers{scalars.values});
  if (json.size() == 1) json = Json(json[0]);
}

template <typename T>
void write(Json& json, const std::vector<T>& list) {
  json = Json::array();
  for (const T& element : list) write(json.emplace_back(), element);
}

template <typename T>
void write(Json& json, const ByName<T>& members) {
  json = Json::object();
  for (const auto& [name, value] : members) write(json[name], value);
}

template <typename T>
void write(Json& json, const std::optional<T>& value) {
  if (value) write(json, *value);
}

}  // namespace

void write(Json& json, const ByName<std::string>& texts) {
  json = Json::object();
  for (const auto& [name, text] : texts) json[name] = text;
}

Raw raw(Json json) { return std::make_shared<const Json>(std::move(json)); }

std::string textWrittenBy(const std::function<void(Json&)>& fill, int indent) {
  Json json;
  fill(json);
  return toText(json, indent);
}

}  // namespace framescope::results

#include "results/writers.inc"
