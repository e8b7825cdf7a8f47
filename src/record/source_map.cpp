#include "record/source_map.hpp"

#include <algorithm>
#include <array>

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
               static_cast<uint32_t>(segment.sourceColumn)};
}

}  // namespace framescope::record
