#include "optimize/unified_diff.hpp"

#include <algorithm>

namespace framescope::optimize {
namespace {

constexpr size_t kContextLines = 3;

/// Each with its line feed.
std::vector<std::string_view> linesWithEnds(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty())
    text.remove_prefix(lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1)).size());
  return lines;
}

/// Lines from `first` up to `end`, and what takes their place.
struct ChangedLines {
  size_t first = 0;
  size_t end = 0;
  std::vector<std::string> replacement;
};

std::vector<ChangedLines> changedLines(std::string_view text, const std::vector<std::string_view>& lines,
                                       const shader::TextEdits& edits) {
  const auto startOf = [&](size_t line) {
    return static_cast<uint32_t>(line < lines.size() ? lines[line].data() - text.data() : text.size());
  };
  const auto lineAt = [&](uint32_t offset) {
    return std::max<size_t>(1, std::ranges::partition_point(
                                   lines, [&](std::string_view line) { return line.data() <= text.data() + offset; }) -
                                   lines.begin()) -
           1;
  };
  std::vector<ChangedLines> changes;
  for (auto edit = edits.begin(); edit != edits.end();) {
    ChangedLines change{lineAt(edit->range.begin)};
    shader::TextEdits own;
    for (change.end = change.first + 1; edit != edits.end() && lineAt(edit->range.begin) < change.end; ++edit) {
      change.end = std::max(change.end, lineAt(edit->range.end) + 1);
      own.push_back({{edit->range.begin - startOf(change.first), edit->range.end - startOf(change.first)}, edit->text});
    }
    const std::string after =
        withEdits(text.substr(startOf(change.first), startOf(change.end) - startOf(change.first)), own);
    std::vector<std::string_view> added = linesWithEnds(after);
    for (; !added.empty() && change.first < change.end && added.back() == lines[change.end - 1]; added.pop_back())
      --change.end;
    for (; !added.empty() && change.first < change.end && added[0] == lines[change.first]; added.erase(added.begin()))
      ++change.first;
    change.replacement.assign(added.begin(), added.end());
    if (change.first < change.end || !added.empty()) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

std::string unifiedDiff(const std::string& name, const std::string& text, shader::TextEdits edits) {
  std::ranges::stable_sort(edits, {}, [](const shader::TextEdit& edit) { return edit.range.begin; });
  const std::vector<std::string_view> lines = linesWithEnds(text);
  const std::vector<ChangedLines> changes = changedLines(text, lines, edits);
  if (changes.empty()) return "";
  // A tab ends a name that has blanks in it.
  std::string diff = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, name.find(' ') == std::string::npos ? "" : "\t");
  ptrdiff_t growth = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const size_t start = std::max(change->first, kContextLines) - kContextLines;
    size_t at = start, added = 0;
    std::string body;
    const auto put = [&](char mark, std::string_view line) {
      body += fmt::format("{}{}{}", mark, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      added += mark == '-' ? 0 : 1;
    };
    for (; change != changes.end() && change->first <= at + 2 * kContextLines; ++change) {
      while (at < change->first) put(' ', lines[at++]);
      while (at < change->end) put('-', lines[at++]);
      for (const std::string& line : change->replacement) put('+', line);
    }
    for (const size_t end = std::min(at + kContextLines, lines.size()); at < end;) put(' ', lines[at++]);
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", start + 1, at - start, static_cast<ptrdiff_t>(start) + growth + 1,
                        added, body);
    growth += static_cast<ptrdiff_t>(added) - static_cast<ptrdiff_t>(at - start);
  }
  return diff;
}

}  // namespace framescope::optimize
