#include "record/shader_finder.hpp"

#include <algorithm>
#include <utility>

#include "record/stacks.hpp"

namespace framescope::record {
namespace {

constexpr size_t kKeyLength = 4;
/// In characters other than white space: of a stretch that is there whole, and of several lines of one that is not.
constexpr size_t kLeastWholeStretch = 12;
constexpr size_t kLeastRun = 40;

/// Whether the parts come in order, with anything between them; and before and after them, where that is open.
bool fitsLine(std::string_view line, const std::vector<std::string>& parts, bool openStart, bool openEnd) {
  if (!openStart && !line.starts_with(parts.front())) return false;
  if (!openEnd && !line.ends_with(parts.back())) return false;
  for (const std::string& part : parts) {
    const size_t at = line.find(part);
    if (at == std::string_view::npos) return false;
    line.remove_prefix(at + part.size());
  }
  return true;
}

}  // namespace

/// A pattern that fits a line, with the run of neighbours that fit too.
struct ShaderFinder::Match {
  size_t pattern = 0;
  bool first = false;
  bool last = false;
  size_t length = 0;
  size_t lines = 1;
};

ShaderFinder::ShaderFinder(std::vector<WrittenText> texts) : texts_(std::move(texts)) {
  for (size_t index = 0; index < texts_.size(); ++index) {
    for (const Literal& literal : texts_[index].literals()) add(index, literal);
  }
}

void ShaderFinder::add(size_t text, const Literal& literal) {
  bool first = true;
  const auto endStretch = [&] {
    if (!std::exchange(first, true)) patterns_.back().last = true;
  };
  const size_t before = patterns_.size();
  for (const LiteralLine& line : literal) {
    // An include or a `${}` of its own stands for any number of lines.
    if (line.parts[0].starts_with('#') || (line.line == 0 && line.parts.size() > 1)) endStretch();
    if (line.line == 0 || line.parts[0].starts_with("#include")) continue;
    Pattern& pattern = patterns_.emplace_back(Pattern{line, text, 0, std::exchange(first, false)});
    for (const std::string& part : line.parts) pattern.length += part.size();
    if (line.parts[0].starts_with('#')) endStretch();
  }
  endStretch();
  for (size_t index = before; index < patterns_.size(); ++index) {
    const Pattern& pattern = patterns_[index];
    const std::string& longest = *std::ranges::max_element(pattern.written.parts, {}, &std::string::size);
    const bool isEnd = texts_[text].isScript && (pattern.first || pattern.last);
    if (pattern.written.parts.size() == 1) whole_[longest].push_back(index);
    if ((pattern.written.parts.size() > 1 || isEnd) && longest.size() >= kKeyLength)
      partial_[longest.substr(0, kKeyLength)].push_back(index);
  }
}

std::vector<ShaderFinder::Match> ShaderFinder::matchesOf(const std::string& line) const {
  constexpr size_t kLongestLine = 4000;
  std::vector<size_t> found;
  if (const auto same = whole_.find(line); same != whole_.end()) found = same->second;
  for (size_t at = 0; at + kKeyLength <= line.size() && line.size() <= kLongestLine; ++at) {
    const auto keyed = partial_.find(line.substr(at, kKeyLength));
    if (keyed == partial_.end()) continue;
    for (const size_t index : keyed->second) {
      const Pattern& pattern = patterns_[index];
      // A line that is mostly something else's was not written here.
      if (3 * pattern.length >= line.size() && fitsLine(line, pattern.written.parts, pattern.first, pattern.last))
        found.push_back(index);
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::vector<Match> matches;
  for (const size_t index : found) {
    const Pattern& pattern = patterns_[index];
    const bool alone = pattern.first && pattern.last;
    if (!alone || 2 * pattern.length > line.size())
      matches.push_back({index, pattern.first, pattern.last, pattern.length});
  }
  return matches;
}

void ShaderFinder::joinRuns(std::vector<std::vector<Match>>& lines) {
  const auto matchIn = [&](size_t line, size_t pattern) -> const Match* {
    const auto found = std::ranges::lower_bound(lines[line], pattern, {}, &Match::pattern);
    return found != lines[line].end() && found->pattern == pattern ? &*found : nullptr;
  };
  // Forwards to sum each run up, and backwards to give all of its lines the sum.
  std::vector<std::vector<bool>> continues(lines.size());
  for (size_t line = 0; line < lines.size(); ++line) {
    for (Match& match : lines[line]) {
      continues[line].push_back(!match.last);
      const Match* before = line > 0 && !match.first ? matchIn(line - 1, match.pattern - 1) : nullptr;
      if (before) match = {match.pattern, before->first, match.last, before->length + match.length, before->lines + 1};
    }
  }
  for (size_t line = lines.size(); line-- > 1;) {
    for (size_t index = 0; index < lines[line - 1].size(); ++index) {
      Match& match = lines[line - 1][index];
      if (const Match* after = continues[line - 1][index] ? matchIn(line, match.pattern + 1) : nullptr)
        match = {match.pattern, after->first, after->last, after->length, after->lines};
    }
  }
}

const ShaderFinder::Pattern* ShaderFinder::bestOf(const std::vector<Match>& matches) const {
  const Pattern* best = nullptr;
  size_t bestLength = 0;
  bool tied = false;
  const auto placeOf = [&](const Pattern& pattern) {
    const WrittenText& text = texts_[pattern.text];
    return std::pair<std::string_view, uint32_t>(text.url, text.linesBefore + pattern.written.line);
  };
  for (const Match& match : matches) {
    const bool convinces = (match.first && match.last && match.length >= kLeastWholeStretch) ||
                           (match.lines > 1 && match.length >= kLeastRun);
    if (!convinces || match.length < bestLength) continue;
    const Pattern& pattern = patterns_[match.pattern];
    tied = best && match.length == bestLength && (tied || placeOf(pattern) != placeOf(*best));
    best = &pattern;
    bestLength = match.length;
  }
  return tied ? nullptr : best;
}

std::map<uint32_t, capture::StackFrame> ShaderFinder::find(std::string_view shader) const {
  std::vector<uint32_t> numbers;
  std::vector<std::vector<Match>> lines;
  for (const LiteralLine& line : plainLiteral(shader)) {
    if (line.line == 0) continue;
    numbers.push_back(line.line);
    lines.push_back(matchesOf(line.parts[0]));
  }
  joinRuns(lines);
  std::map<uint32_t, capture::StackFrame> places;
  for (size_t index = 0; index < lines.size(); ++index) {
    const Pattern* pattern = bestOf(lines[index]);
    if (!pattern) continue;
    const WrittenText& text = texts_[pattern->text];
    const auto& [line, column, parts] = pattern->written;
    places[numbers[index]] = {"", text.url, text.linesBefore + line, column,
                              excerptOf(text.text, line - 1, column - 1)};
  }
  return places;
}

}  // namespace framescope::record
