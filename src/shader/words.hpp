#pragma once

#include <string_view>

namespace framescope::shader {

/// Calls `visit` with each word of a list separated by single spaces.
template <typename Visit>
void forEachWord(std::string_view words, Visit visit) {
  while (!words.empty()) {
    const size_t space = words.find(' ');
    visit(words.substr(0, space));
    words.remove_prefix(space == std::string_view::npos ? words.size() : space + 1);
  }
}

/// Whether such a list holds the word.
inline bool hasWord(std::string_view words, std::string_view word) {
  bool found = false;
  forEachWord(words, [&](std::string_view each) { found = found || each == word; });
  return found;
}

}  // namespace framescope::shader
