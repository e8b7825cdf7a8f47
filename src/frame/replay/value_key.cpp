#include "frame/replay/value_key.hpp"

#include <fmt/format.h>

namespace framescope::frame {

void appendKey(std::string& key, const Value& value) {
  if (const auto* array = value.getIf<Array>()) {
    key += '[';
    for (const Value& element : *array) appendKey(key, element);
  } else if (const auto* dict = value.getIf<Dict>()) {
    key += '{';
    for (const auto& [name, member] : *dict) appendKey(key += name, member);
  } else if (const auto* text = value.getIf<std::string>()) {
    key += fmt::format("s{}:", text->size()) + *text;
  } else if (const auto* blob = value.getIf<Blob>()) {
    key += 'b' + blob->hash().hex();
  } else if (const auto* id = value.getIf<ObjectId>()) {
    key += fmt::format("o{}", numberOf(*id));
  } else if (const auto* flag = value.getIf<bool>()) {
    key += *flag ? 't' : 'f';
  } else if (!value.isNull()) {
    key += fmt::format("n{}", value.number());
  }
  key += ';';
}

}  // namespace framescope::frame
