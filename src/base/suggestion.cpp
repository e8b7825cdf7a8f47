#include "base/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace framescope {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& other) {
    return word.size() >= 3 && other.starts_with(word) ? 1 : editDistance(word, other);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest == known.end() || distance(*nearest) > 2 ? "" : fmt::format(" Did you mean '{}'?", *nearest);
}

}  // namespace framescope
