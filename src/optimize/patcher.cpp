#include "optimize/patcher.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/files.hpp"
#include "optimize/script_edits.hpp"
#include "optimize/unified_diff.hpp"
#include "optimize/view.hpp"

namespace framescope::optimize {
namespace {

std::string withoutBlanks(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
  return kept;
}

/// The line of a text around an offset, without its line end.
shader::Range lineAround(std::string_view text, uint32_t offset) {
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  size_t end = std::min(text.find('\n', offset), text.size());
  if (end > std::max<size_t>(begin, offset) && text[end - 1] == '\r') --end;
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

}  // namespace

Patcher::Patcher(const frame::Model& model, const ShaderTexts& shaders, const std::filesystem::path& root)
    : model_(model),
      shaders_(shaders),
      root_(std::filesystem::weakly_canonical(std::filesystem::absolute(root))),
      local_(root_) {}

const std::string& Patcher::textOf(const std::filesystem::path& file) {
  const auto [entry, isNew] = texts_.try_emplace(file);
  // As bytes, so that a byte order mark and line ends stay.
  if (isNew) entry->second = asText(readFile(root_ / file));
  return entry->second;
}

std::optional<Patcher::Line> Patcher::lineAt(const capture::StackFrame& place, int64_t shift) {
  for (const std::filesystem::path& found : {local_.find(place), pathFromText(place.file)}) {
    std::error_code missing;
    const std::filesystem::path file = std::filesystem::canonical(found, missing).lexically_relative(root_);
    if (missing || place.ignored || file.empty() || *file.begin() == ".." ||
        std::count(file.begin(), file.end(), "node_modules") > 0)
      continue;
    const std::string& text = textOf(file);
    size_t start = 0;
    for (int64_t line = 1; line < place.line + shift && start < text.size(); ++line)
      start = std::min(text.find('\n', start), text.size()) + 1;
    if (place.line + shift >= 1 && start < text.size())
      return Line{file, lineAround(text, static_cast<uint32_t>(start))};
  }
  return std::nullopt;
}

// A short line, such as a brace, has no origin of its own, and lies where its neighbours say.
std::vector<Patcher::Line> Patcher::linesFor(const std::string& hash, uint32_t line) {
  constexpr size_t kMostNeighbours = 4;
  const auto known = model_.origins().shaders.find(hash);
  std::vector<capture::ShaderLine> anchors =
      known == model_.origins().shaders.end() ? std::vector<capture::ShaderLine>{} : known->second;
  std::erase_if(anchors, [&](const capture::ShaderLine& each) { return !model_.origins().findPlace(each.place); });
  std::ranges::stable_sort(anchors, {},
                           [&](const capture::ShaderLine& each) { return std::abs(int64_t{each.line} - line); });
  anchors.resize(std::min(anchors.size(), !anchors.empty() && anchors[0].line == line ? 1 : kMostNeighbours));
  std::vector<Line> lines;
  for (const capture::ShaderLine& anchor : anchors) {
    if (auto found = lineAt(*model_.origins().findPlace(anchor.place), int64_t{line} - anchor.line))
      lines.push_back(std::move(*found));
  }
  return lines;
}

std::optional<Patcher::Stretch> Patcher::findWithinLine(const std::string& hash, shader::Range range) {
  const std::string& source = shaders_.sourceOf(hash);
  const shader::Range line = lineAround(source, range.begin);
  for (const auto& [file, own] :
       linesFor(hash, 1 + static_cast<uint32_t>(std::count(source.begin(), source.begin() + range.begin, '\n')))) {
    const std::string_view written = own.of(textOf(file));
    // The widest surroundings that the file has too. Beyond them the line may be built by script.
    constexpr uint32_t kWidths[] = {1U << 20, 24, 12, 6, 3, 0};
    for (const uint32_t before : kWidths) {
      for (const uint32_t after : kWidths) {
        const shader::Range around{range.begin - std::min(before, range.begin - line.begin),
                                   std::min(range.end + after, line.end)};
        const bool isWhole = around.begin == line.begin && around.end == line.end;
        const std::string_view wanted = around.of(source);
        const size_t at = written.find(wanted);
        constexpr size_t kLeastLetters = 8;
        if (at == std::string_view::npos || written.rfind(wanted) != at ||
            (!isWhole && withoutBlanks(wanted).size() < kLeastLetters))
          continue;
        const uint32_t begin = own.begin + static_cast<uint32_t>(at) + (range.begin - around.begin);
        const bool endsInQuote = written.find_first_of("'\"") != std::string_view::npos &&
                                 withoutBlanks(written) != withoutBlanks(line.of(source));
        return Stretch{file,
                       {begin, begin + (range.end - range.begin)},
                       !endsInQuote && written.find("\\n") == std::string_view::npos && !written.ends_with('\\')};
      }
    }
  }
  return std::nullopt;
}

std::optional<Patcher::Stretch> Patcher::find(const std::string& hash, shader::Range range) {
  const std::string& source = shaders_.sourceOf(hash);
  const shader::Range first = lineAround(source, range.begin), last = lineAround(source, range.end);
  if (range.end <= first.end) return findWithinLine(hash, range);
  const std::optional<Stretch> start = findWithinLine(hash, {range.begin, std::max(range.begin, first.end)});
  if (!start) return std::nullopt;
  // The rest must follow in the file as it does in the shader, with any kind of line end.
  const std::string& text = textOf(start->file);
  uint32_t end = start->range.begin;
  for (const char letter : range.of(source)) {
    if (letter != '\r' && text.compare(end, 2, "\r\n") == 0) ++end;
    if (end >= text.size() || text[end++] != letter) return std::nullopt;
  }
  return last.begin > first.begin ? std::optional(Stretch{start->file, {start->range.begin, end}, start->hasOwnLines})
                                  : std::nullopt;
}

std::optional<FileEdits> Patcher::trace(std::span<const Option* const> options) {
  FileEdits files;
  Plan plan;
  for (const Option* option : options) {
    plan.add(*option);
    const auto isFound = [&](const auto& copied) { return find(copied.first, copied.second).has_value(); };
    if (!option->needs.empty() || (option->change && option->scriptEdits.empty()) ||
        !std::ranges::all_of(option->copied, isFound))
      return std::nullopt;
    for (const ScriptEdit& edit : option->scriptEdits) {
      const std::optional<Line> line = edit.place ? lineAt(*edit.place, 0) : std::nullopt;
      const auto edits = line ? editsToScript(textOf(line->file), line->range.begin, edit) : std::nullopt;
      if (!line || !edits) return std::nullopt;
      files[line->file].insert(files[line->file].end(), edits->begin(), edits->end());
    }
  }
  for (const auto& [hash, edits] : shaders_.completed(plan.edits).value_or(ShaderEdits{})) {
    for (const shader::TextEdit& edit : edits) {
      const std::optional<Stretch> stretch = find(hash, edit.range);
      if (!stretch || (!stretch->hasOwnLines && edit.text.find("//") != std::string::npos)) return std::nullopt;
      const bool hasCrLf = textOf(stretch->file).find("\r\n") != std::string::npos;
      std::string text = boost::replace_all_copy(edit.text, "\r", "");
      boost::replace_all(text, "\n", !stretch->hasOwnLines ? " " : hasCrLf ? "\r\n" : "\n");
      // Two shaders may have been made from the same lines.
      shader::TextEdits& own = files[stretch->file];
      const auto isSame = [&](const shader::TextEdit& each) {
        return each.range.begin == stretch->range.begin && each.range.end == stretch->range.end && each.text == text;
      };
      if (std::ranges::none_of(own, isSame)) own.push_back({stretch->range, std::move(text)});
    }
  }
  return files;
}

std::string Patcher::diffOf(const FileEdits& edits) {
  std::string diff;
  for (const auto& [file, own] : edits)
    diff += unifiedDiff(boost::replace_all_copy(pathText(file), "\\", "/"), textOf(file), own);
  return diff;
}

}  // namespace framescope::optimize
