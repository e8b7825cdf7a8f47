#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "base/image.hpp"
#include "results/results.hpp"

namespace framescope::query {

/// Where a command's answer goes, and in which form. Warnings and progress do not come this way: see base/terminal.hpp.
struct Reply {
  std::function<void(std::string_view)> write;
  bool json = false;
  /// Set where pictures can be part of an answer.
  std::function<void(const Image&)> show;
  /// Set where no file is to be written unless it was named: a folder for the others, which outlasts the command.
  std::filesystem::path scratch;

  /// `text` gives the same for a person, and is called only if that is wanted.
  template <typename Result, typename Text>
  void give(const Result& result, const Text& text) const {
    write(json ? jsonText(result, 2) + "\n" : text());
  }
};

}  // namespace framescope::query
