#include "optimize/script_edits.hpp"

#include <boost/algorithm/string/trim.hpp>

namespace framescope::optimize {
namespace {

using shader::Range;
using shader::TextEdits;
constexpr size_t kNone = std::string::npos;

Range between(size_t begin, size_t end) { return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)}; }

/// The parts between commas, of the brackets that open at `open`. Empty if they never close.
std::vector<Range> partsInBrackets(const std::string& script, size_t open) {
  std::vector<Range> parts;
  size_t depth = 0, start = open + 1;
  for (size_t at = open; at < script.size(); ++at) {
    const char letter = script[at];
    if (letter == '\'' || letter == '"' || letter == '`') at = script.find(letter, at + 1);
    if (letter == '/' && script.compare(at, 2, "//") == 0) at = script.find('\n', at);
    if (at == kNone) break;
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    const bool closes = (letter == ')' || letter == ']' || letter == '}') && --depth == 0;
    if (closes || (letter == ',' && depth == 1)) parts.push_back(between(std::exchange(start, at + 1), at));
    if (closes) return parts;
  }
  return {};
}

/// The arguments of the one call of that name which starts on the line.
std::vector<Range> argumentsOfCall(const std::string& script, size_t lineStart, std::string_view name) {
  const std::string_view line = std::string_view(script).substr(lineStart, script.find('\n', lineStart) - lineStart);
  const size_t at = line.find(name), open = at == kNone ? kNone : line.find('(', at);
  return open == kNone || line.rfind(name) != at ? std::vector<Range>{} : partsInBrackets(script, lineStart + open);
}

/// Where that text stands in the range, if it does so exactly once.
size_t onlyPlaceOf(const std::string& script, Range within, std::string_view text) {
  const size_t at = within.of(script).find(text);
  return at != kNone && within.of(script).rfind(text) == at ? within.begin + at : kNone;
}

/// Puts a word in place of the quoted one that follows a key.
std::optional<TextEdits> withWord(const std::string& script, size_t key, std::string word) {
  const size_t colon = key == kNone ? kNone : script.find(':', key),
               quote = colon == kNone ? kNone : script.find_first_not_of(' ', colon + 1);
  if (quote == kNone || (script[quote] != '\'' && script[quote] != '"')) return std::nullopt;
  return TextEdits{{between(quote + 1, script.find(script[quote], quote + 1)), std::move(word)}};
}

std::optional<TextEdits> withCulling(const std::string& script, Range descriptor) {
  if (descriptor.of(script).find("cullMode") != kNone)
    return withWord(script, onlyPlaceOf(script, descriptor, "cullMode"), "back");
  const size_t primitive = onlyPlaceOf(script, descriptor, "primitive: {");
  if (primitive == kNone &&
      (descriptor.of(script).find("primitive") != kNone || descriptor.of(script).find("...") != kNone))
    return std::nullopt;
  const size_t open = script.find('{', primitive == kNone ? descriptor.begin : primitive) + 1;
  const std::string blank = script.substr(open, script.find_first_not_of(" \t\r\n", open) - open);
  return TextEdits{
      {between(open, open), blank + (primitive == kNone ? "primitive: { cullMode: 'back' }," : "cullMode: 'back',")}};
}

std::optional<TextEdits> withoutBlending(const std::string& script, Range descriptor) {
  const size_t key = onlyPlaceOf(script, descriptor, "blend:"), open = key == kNone ? kNone : script.rfind('{', key);
  for (const Range member : open == kNone ? std::vector<Range>{} : partsInBrackets(script, open)) {
    if (!member.contains(between(key, key + 1))) continue;
    if (script[member.end] == ',') return TextEdits{{{member.begin, member.end + 1}, ""}};
    return TextEdits{{between(member.begin, script.find_last_not_of(" \t\r\n", member.end - 1) + 1), ""}};
  }
  return std::nullopt;
}

std::optional<TextEdits> regrouped(const std::string& script, const std::vector<Range>& arguments,
                                   const frame::Regroup& regroup) {
  TextEdits edits;
  for (size_t axis = 0; axis < 3; ++axis) {
    const uint32_t from = regroup.from.at(axis), to = regroup.to.at(axis);
    const std::string count = axis < arguments.size() ? boost::trim_copy(std::string(arguments[axis].of(script))) : "";
    if (from == to || (count.empty() && from < to)) continue;
    if (count.empty() || count.starts_with("...")) return std::nullopt;
    const bool isSimple = count.find_first_of(" +-?|&<>") == kNone;
    const std::string total = (isSimple ? count : "(" + count + ")") + (from == 1 ? "" : fmt::format(" * {}", from));
    const size_t begin = script.find(count, arguments[axis].begin);
    edits.push_back({between(begin, begin + count.size()), fmt::format("Math.ceil({} / {})", total, to)});
  }
  return edits;
}

}  // namespace

std::optional<TextEdits> editsToScript(const std::string& script, size_t lineStart, const ScriptEdit& edit) {
  using enum ScriptEdit::Kind;
  const std::vector<Range> arguments = argumentsOfCall(script, lineStart,
                                                       edit.kind == Regroup        ? ".dispatchWorkgroups("
                                                       : edit.kind == DepthDiscard ? ".beginRenderPass("
                                                                                   : ".createRenderPipeline");
  if (arguments.empty()) return std::nullopt;
  if (edit.kind == Regroup) return regrouped(script, arguments, edit.regroup);
  const Range descriptor = arguments[0];
  if (script[script.find_first_not_of(" \t\r\n", descriptor.begin)] != '{') return std::nullopt;
  if (edit.kind != DepthDiscard)
    return edit.kind == CullBack ? withCulling(script, descriptor) : withoutBlending(script, descriptor);
  // Samples may have been discarded too, and which attachment's is not written here.
  if (descriptor.of(script).find("resolveTarget") != kNone) return std::nullopt;
  return withWord(script, onlyPlaceOf(script, descriptor, "depthStoreOp"), "discard");
}

}  // namespace framescope::optimize
