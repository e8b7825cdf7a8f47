#include "record/source_map.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/json.hpp"

namespace framescope::record {
namespace {

constexpr int kMostSectionDepth = 8;

/// Takes one base64 VLQ off the front.
std::optional<int64_t> takeQuantity(std::string_view& text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  int64_t value = 0;
  for (int shift = 0; shift <= 30 && !text.empty(); shift += 5) {
    const size_t digit = kDigits.find(text.front());
    if (digit == std::string_view::npos) break;
    text.remove_prefix(1);
    value |= static_cast<int64_t>(digit & 31) << shift;
    if (digit < 32) return value & 1 ? -(value >> 1) : value >> 1;
  }
  return std::nullopt;
}

/// Null where there is no such member.
const Json& mapField(const Json& object, const char* name) {
  static const Json kNull;
  return object.contains(name) ? object[name] : kNull;
}

std::string textAt(const Json& list, size_t index) {
  return list.is_array() && index < list.size() && list[index].is_string() ? list[index].get<std::string>() : "";
}

/// Bundlers write an empty root for none. A full address stands on its own, as it does in a browser's tools.
std::string underRoot(const Json& root, const std::string& source) {
  const std::string prefix = root.is_string() ? root.get<std::string>() : "";
  if (prefix.empty() || source.empty() || source.find("://") != std::string::npos) return source;
  return prefix + (prefix.ends_with('/') ? "" : "/") + source;
}

/// Columns count UTF-16's units.
uint32_t unitsIn(std::string_view text) {
  uint32_t units = 0;
  for (const unsigned char byte : text) units += (byte & 0xc0) == 0x80 ? 0 : byte >= 0xf0 ? 2 : 1;
  return units;
}

size_t offsetOf(std::string_view text, uint32_t line, uint32_t column) {
  size_t at = 0;
  for (; line > 0 && at < text.size(); --line) at = std::min(text.find('\n', at), text.size() - 1) + 1;
  for (uint32_t units = 0; at < text.size() && (units += unitsIn(text.substr(at, 1))) <= column;) ++at;
  return at;
}

bool isInName(unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter == '$' || letter >= 0x80; }

/// Whether minified text has `function name(` or `name=` and a function, with the name at `at`.
bool definesFunction(std::string_view script, size_t at, std::string_view name) {
  if (!script.substr(at).starts_with(name) || (at > 0 && isInName(script[at - 1]))) return false;
  std::string_view after = script.substr(at + name.size(), 200);
  if (after.starts_with('(')) return script.substr(0, at).ends_with("function ");
  if (!after.starts_with('=')) return false;
  after.remove_prefix(1);
  const size_t arrow = after.find("=>");
  return after.starts_with("function") || after.starts_with("async") ||
         (arrow != std::string_view::npos && (after.starts_with('(') ? after.find(')') + 1 == arrow : arrow <= 2));
}

}  // namespace

std::optional<SourceMap> SourceMap::parse(std::string_view json) {
  // A server may put this line first, so that no other site can run the map as a script.
  if (json.starts_with(")]}'")) json.remove_prefix(std::min(json.size(), json.find_first_of("\r\n")));
  SourceMap map;
  if (!map.read(Json::parse(json, nullptr, false), {0, 0}, 0)) return std::nullopt;
  std::ranges::stable_sort(map.segments_, {}, &Segment::position);
  return map;
}

bool SourceMap::read(const Json& map, Position start, int depth) {
  if (map.contains("sections")) return depth < kMostSectionDepth && readSections(map["sections"], start, depth);
  const Json &mappings = mapField(map, "mappings"), &sources = mapField(map, "sources");
  if (!mappings.is_string() || !sources.is_array()) return false;
  const size_t firstSource = sources_.size();
  for (size_t index = 0; index < sources.size(); ++index) {
    sources_.push_back({underRoot(mapField(map, "sourceRoot"), textAt(sources, index)),
                        textAt(mapField(map, "sourcesContent"), index)});
  }
  for (const Json& index : mapField(map, map.contains("ignoreList") ? "ignoreList" : "x_google_ignoreList")) {
    if (index.is_number_unsigned() && index < sources.size())
      sources_[firstSource + index.get<size_t>()].ignored = true;
  }
  return readMappings(mappings.get_ref<const std::string&>(), start, firstSource);
}

bool SourceMap::readSections(const Json& sections, Position start, int depth) {
  if (!sections.is_array()) return false;
  for (const Json& section : sections) {
    const Json& offset = mapField(section, "offset");
    const Json &line = mapField(offset, "line"), &column = mapField(offset, "column");
    if (!line.is_number_unsigned() || !column.is_number_unsigned()) return false;
    const Position first{start.first + line.get<uint32_t>(), (line == 0 ? start.second : 0) + column.get<uint32_t>()};
    // The last segment of the section before must not reach into this one.
    segments_.push_back({first});
    if (!read(mapField(section, "map"), first, depth + 1)) return false;
  }
  return true;
}

bool SourceMap::readMappings(std::string_view mappings, Position start, size_t firstSource) {
  // Each field is a step from the one before it. The fifth, a name, is not used.
  std::array<int64_t, 5> fields{start.second};
  int64_t line = start.first;
  while (!mappings.empty()) {
    size_t count = 0;
    for (; !mappings.empty() && mappings.front() != ',' && mappings.front() != ';'; ++count) {
      const std::optional<int64_t> step = takeQuantity(mappings);
      if (!step || count == fields.size()) return false;
      fields[count] += *step;
    }
    const int64_t source = static_cast<int64_t>(firstSource) + fields[1];
    const bool mapped = count >= 4 && std::min({fields[1], fields[2], fields[3]}) >= 0 && source < std::ssize(sources_);
    if (count > 0) segments_.push_back({{line, fields[0]}, mapped ? source : -1, fields[2], fields[3]});
    if (mappings.starts_with(';')) {
      ++line;
      fields[0] = 0;
    }
    mappings.remove_prefix(std::min<size_t>(1, mappings.size()));
  }
  return true;
}

std::optional<SourceMap::Place> SourceMap::original(uint32_t line, uint32_t column) const {
  const auto after = std::ranges::upper_bound(segments_, Position(line, column), {}, &Segment::position);
  if (after == segments_.begin()) return std::nullopt;
  const Segment& segment = *std::prev(after);
  if (segment.position.first != line || segment.source < 0 || sources_[segment.source].name.empty())
    return std::nullopt;
  return Place{&sources_[segment.source], static_cast<uint32_t>(segment.sourceLine),
               static_cast<uint32_t>(segment.sourceColumn), segment.position.second == column};
}

std::string SourceMap::originalName(std::string_view script, uint32_t line, uint32_t column,
                                    const std::string& name) const {
  constexpr size_t kLongestMinified = 3, kFurthestBack = 50'000;
  if (name.empty() || name.size() > kLongestMinified) return name;
  const size_t lineStart = offsetOf(script, line, 0), end = offsetOf(script, line, column);
  for (size_t at = end; at-- > std::max(lineStart, end - std::min(end, kFurthestBack));) {
    if (!definesFunction(script, at, name)) continue;
    const auto place = original(line, unitsIn(script.substr(lineStart, at - lineStart)));
    if (!place || !place->exact) break;
    const std::string_view text = place->source->text;
    const std::string_view rest = text.substr(offsetOf(text, place->line, place->column));
    const std::string written(rest.begin(), std::ranges::find_if_not(rest, isInName));
    return written.empty() ? name : written;
  }
  return name;
}

bool isClosingCall(std::string_view script, uint32_t line, uint32_t column) {
  const size_t at = offsetOf(script, line, column);
  return script.substr(at).starts_with('(') &&
         (script.substr(0, at).ends_with("})") || script.substr(0, at).ends_with('}'));
}

}  // namespace framescope::record
