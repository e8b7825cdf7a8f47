#include "mcp/shorten.hpp"

#include <algorithm>
#include <optional>
#include <sstream>
#include <vector>

#include <fmt/format.h>

namespace framescope::mcp {
namespace {

/// Cutting anything smaller saves less than it costs to say so.
constexpr size_t kLeastPartBytes = 160;
/// An object with more members is a table, and is cut as a list is.
constexpr size_t kMostFields = 48;

std::optional<double> costOf(const Json& item) {
  for (const char* pointer : {"/percent", "/ms/median", "/ms"}) {
    const Json::json_pointer cost(pointer);
    if (item.is_object() && item.contains(cost) && item[cost].is_number()) return item[cost].get<double>();
  }
  return std::nullopt;
}

void addTextOfLines(Json& stage) {
  constexpr size_t kMostLineBytes = 200;
  std::vector<std::string> texts{""};
  std::istringstream source(stage["source"].get<std::string>());
  for (std::string text; std::getline(source, text);)
    texts.push_back(text.erase(0, text.find_first_not_of(" \t")).substr(0, kMostLineBytes));
  for (Json& line : stage["lines"]) {
    const size_t number = line.is_object() ? line.value("line", size_t{0}) : 0;
    if (number > 0 && number < texts.size()) line["text"] = texts[number];
  }
}

/// The share of its object's room that a member gets.
size_t weightOf(std::string_view name) {
  if (name == "findings" || name == "lines") return 8;
  return name == "shaders" || name == "stages" || name == "events" || name == "source" ? 4 : 1;
}

class Shortener {
 public:
  Json fit(const Json& value, size_t room, const Json::json_pointer& at, size_t offset = 0) {
    if (offset == 0 && toText(value).size() <= std::max(room, kLeastPartBytes)) return value;
    if (value.is_string()) return fitText(value.get_ref<const std::string&>(), room, at, offset);
    if (value.is_object() && value.size() <= kMostFields && offset == 0) return fitFields(value, room, at);
    return value.is_structured() ? fitItems(value, room, at, offset) : value;
  }

  Json cuts = Json::object();

 private:
  void noteCut(const Json::json_pointer& at, size_t first, size_t end, size_t total) {
    if (end < total) cuts[at.to_string()] = fmt::format("{} to {} of {}", first, end, total);
  }

  Json fitText(const std::string& text, size_t room, const Json::json_pointer& at, size_t offset) {
    size_t end = std::min(text.size(), offset + std::max(room, kLeastPartBytes));
    while (end < text.size() && end > offset && (text[end] & 0xc0) == 0x80) --end;
    noteCut(at, offset, end, text.size());
    return text.substr(offset, end - offset);
  }

  Json fitItems(const Json& items, size_t room, const Json::json_pointer& at, size_t offset) {
    Json kept = items.is_array() ? Json::array() : Json::object();
    size_t left = room, index = offset;
    for (auto item = std::next(items.begin(), offset); item != items.end(); ++item, ++index) {
      const std::string key = items.is_array() ? std::to_string(index) : item.key();
      // One large item leaves some room for the next.
      const size_t share = index + 1 < items.size() ? std::min(left, 2 * room / 3) : left;
      const size_t size = key.size() + toText(*item).size();
      const bool worthCutting = share >= 8 * kLeastPartBytes && size > room / 3;
      if (size > left && !worthCutting && (index > offset || room < 2 * kLeastPartBytes)) break;
      Json part = fit(*item, size <= left && size < 8 * kLeastPartBytes ? size : share, at / key);
      left -= std::min(left, key.size() + toText(part).size());
      (items.is_array() ? kept.emplace_back() : kept[key]) = std::move(part);
    }
    noteCut(at, offset, index, items.size());
    return kept;
  }

  /// The small members stay whole, and the others share what that leaves.
  Json fitFields(const Json& fields, size_t room, const Json::json_pointer& at) {
    std::vector<std::pair<size_t, std::string>> byNeed;
    size_t weights = 0;
    Json kept = Json::object();
    for (const auto& field : fields.items()) {
      byNeed.emplace_back(toText(field.value()).size() / weightOf(field.key()), field.key());
      weights += weightOf(field.key());
      kept[field.key()] = nullptr;
    }
    std::ranges::sort(byNeed);
    for (const auto& [need, name] : byNeed) {
      kept[name] = fit(fields[name], room * weightOf(name) / weights, at / name);
      room -= std::min(room, name.size() + toText(kept[name]).size());
      weights -= weightOf(name);
    }
    return kept;
  }
};

}  // namespace

void putCostliestFirst(Json& result) {
  if (!result.is_structured()) return;
  for (Json& part : result) putCostliestFirst(part);
  if (result.contains("lines") && result.contains("source") && result["source"].is_string()) addTextOfLines(result);
  if (!result.is_array() ||
      std::none_of(result.begin(), result.end(), [](const Json& item) { return costOf(item).has_value(); }))
    return;
  std::vector<std::pair<double, size_t>> order;
  for (const Json& item : result) order.emplace_back(-costOf(item).value_or(-1), order.size());
  std::ranges::sort(order);
  Json sorted = Json::array();
  for (const auto& [cost, index] : order) sorted.push_back(std::move(result[index]));
  result = std::move(sorted);
}

Shortened shorten(const Json& part, size_t bytes, const std::string& pointer, size_t offset) {
  for (size_t room = bytes; room > 0; room = room * 9 / 10) {
    Shortener shortener;
    Shortened shortened{shortener.fit(part, room, Json::json_pointer(pointer), offset), std::move(shortener.cuts)};
    if (toText(toText(shortened.value) + toText(shortened.cuts)).size() <= bytes) return shortened;
  }
  return {Json::object(), Json::object({{pointer, "too large to show"}})};
}

}  // namespace framescope::mcp
