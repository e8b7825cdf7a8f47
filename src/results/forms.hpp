#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"

// What the generated results/results.hpp is made of. api/results/forms.ts says what each form is for.
namespace framescope::results {

/// An object whose members keep the order in which they were added.
template <typename T>
struct ByName : std::vector<std::pair<std::string, T>> {
  using std::vector<std::pair<std::string, T>>::vector;

  const T* find(std::string_view name) const {
    for (const auto& member : *this) {
      if (member.first == name) return &member.second;
    }
    return nullptr;
  }
  T& operator[](std::string_view name) {
    const T* found = find(name);
    return found ? const_cast<T&>(*found) : this->emplace_back(name, T{}).second;
  }
};

struct Numbers {
  std::vector<double> values;
};

struct Scalars {
  std::vector<double> values;
};

using Raw = std::shared_ptr<const Json>;
Raw raw(Json json);

void write(Json& json, const ByName<std::string>& texts);

/// What `fill` writes, as text. A negative indent is one line.
std::string textWrittenBy(const std::function<void(Json&)>& fill, int indent);

/// Spares its callers the JSON library's header.
template <typename Result>
std::string jsonText(const Result& result, int indent = -1) {
  return textWrittenBy([&](Json& json) { write(json, result); }, indent);
}

}  // namespace framescope::results
