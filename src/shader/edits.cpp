#include "shader/edits.hpp"

#include <algorithm>
#include <tuple>

namespace framescope::shader {

std::string SourceEdits::apply(Range range) const {
  std::vector<const Edit*> within;
  for (const Edit& edit : edits_) {
    if (range.contains(edit.range)) within.push_back(&edit);
  }
  // At one offset: insertions in order, then the widest and latest replacement.
  std::ranges::sort(within, {}, [&](const Edit* edit) {
    const auto [begin, end] = edit->range;
    const ptrdiff_t age = edit - edits_.data();
    return begin == end ? std::tuple(begin, 0U, age) : std::tuple(begin, UINT32_MAX - end, -age);
  });
  std::string text;
  uint32_t copied = range.begin;
  for (const Edit* edit : within) {
    if (edit->range.begin < copied) continue;
    text.append(Range{copied, edit->range.begin}.of(source_)).append(edit->text);
    copied = edit->range.end;
  }
  return text.append(Range{copied, range.end}.of(source_));
}

}  // namespace framescope::shader
