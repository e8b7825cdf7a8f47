#pragma once

#include <functional>
#include <string_view>

#include "results/results.hpp"

namespace framescope::query {

/// Where a command's answer goes, and in which form. Warnings and progress do not come this way: see base/terminal.hpp.
struct Reply {
  std::function<void(std::string_view)> write;
  bool json = false;

  /// `text` gives the same for a person, and is called only if that is wanted.
  template <typename Result, typename Text>
  void give(const Result& result, const Text& text) const {
    write(json ? jsonText(result, 2) + "\n" : text());
  }
};

}  // namespace framescope::query
