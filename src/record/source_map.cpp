#include "record/source_map.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace framescope::record {
namespace {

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

std::string textAt(const Json& list, size_t index) {
  return list.is_array() && index < list.size() && list[index].is_string() ? list[index].get<std::string>() : "";
}

}  // namespace

std::optional<SourceMap> SourceMap::parse(std::string_view json) {
  Json parsed = Json::parse(json, nullptr, false);
  if (!parsed.is_object() || !parsed["mappings"].is_string() || !parsed["sources"].is_array()) return std::nullopt;
  SourceMap map;
  for (size_t index = 0; index < parsed["sources"].size(); ++index)
    map.sources_.push_back({textAt(parsed["sources"], index), textAt(parsed["sourcesContent"], index)});
  if (!map.readMappings(parsed["mappings"].get_ref<const std::string&>())) return std::nullopt;
  return map;
}

bool SourceMap::readMappings(std::string_view mappings) {
  // Each field is a step from the one before it. The fifth, a name, is not used.
  std::array<int64_t, 5> fields{};
  lines_.emplace_back();
  while (!mappings.empty()) {
    size_t count = 0;
    for (; !mappings.empty() && mappings.front() != ',' && mappings.front() != ';'; ++count) {
      const std::optional<int64_t> step = takeQuantity(mappings);
      if (!step || count == fields.size()) return false;
      fields[count] += *step;
    }
    if (count > 0) lines_.back().push_back({fields[0], count >= 4 ? fields[1] : -1, fields[2], fields[3]});
    if (mappings.starts_with(';')) {
      lines_.emplace_back();
      fields[0] = 0;
    }
    mappings.remove_prefix(std::min<size_t>(1, mappings.size()));
  }
  for (std::vector<Segment>& line : lines_) std::ranges::stable_sort(line, {}, &Segment::column);
  return true;
}

std::optional<SourceMap::Place> SourceMap::original(uint32_t line, uint32_t column) const {
  if (line >= lines_.size()) return std::nullopt;
  const auto after = std::ranges::upper_bound(lines_[line], column, {}, &Segment::column);
  if (after == lines_[line].begin()) return std::nullopt;
  const Segment& segment = *std::prev(after);
  if (std::min({segment.source, segment.sourceLine, segment.sourceColumn}) < 0 ||
      segment.source >= std::ssize(sources_))
    return std::nullopt;
  return Place{&sources_[segment.source], static_cast<uint32_t>(segment.sourceLine),
               static_cast<uint32_t>(segment.sourceColumn)};
}

}  // namespace framescope::record
