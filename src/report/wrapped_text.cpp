#include "report/wrapped_text.hpp"

#include <algorithm>

#include "base/terminal.hpp"

namespace framescope::report {

std::string wrappedText(std::string_view text, size_t indent, size_t width) {
  std::string lines;
  for (size_t column = indent; !text.empty();) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (column > indent) {
      const bool breaks = column + 1 + displayWidth(word) > width;
      lines += breaks ? "\n" + std::string(indent, ' ') : " ";
      column = breaks ? indent : column + 1;
    }
    column += displayWidth(word);
    lines += word;
  }
  return lines;
}

}  // namespace framescope::report
