#pragma once

#include "base/json.hpp"

#define FRAMESCOPE_WRITE(name) json[#name] = value.name;
#define FRAMESCOPE_READ(name) \
  if (const auto found = json.find(#name); found != json.end()) found->get_to(value.name);
/// Gives a struct the JSON form in which files hold it. Members that a later release adds are missing from older files.
#define FRAMESCOPE_SAVED(Type, ...)                                          \
  inline void to_json(Json& json, const Type& value) {                       \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAMESCOPE_WRITE, __VA_ARGS__)) \
  }                                                                          \
  inline void from_json(const Json& json, Type& value) {                     \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAMESCOPE_READ, __VA_ARGS__))  \
  }
