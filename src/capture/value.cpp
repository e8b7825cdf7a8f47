#include "capture/value.hpp"

#include <limits>

#include "base/error.hpp"

namespace framescope::capture {
namespace {

const Value kNull;

Error wrongType(std::string_view wanted) {
  return inputError("the capture is damaged: an argument of a call is not {}. Capture the page again", wanted);
}

template <typename T>
const T& valueOr(const Value& value, const T& fallback, std::string_view wanted) {
  if (const T* held = value.getIf<T>()) return *held;
  if (!value.isNull()) throw wrongType(wanted);
  return fallback;
}

template <typename T>
T& editable(Value& value, std::string_view wanted) {
  if (value.isNull()) value = T{};
  T* held = value.getIf<T>();
  if (!held) throw wrongType(wanted);
  return *held;
}

template <typename T>
T wholeNumber(const Value& value, T fallback) {
  if (value.isNull()) return fallback;
  const double number = value.number();
  if (!(number > -1 && number < static_cast<double>(std::numeric_limits<T>::max()) + 1)) throw wrongType("in range");
  return static_cast<T>(number);
}

}  // namespace

bool Value::flag(bool fallback) const { return valueOr(*this, fallback, "true or false"); }
double Value::number(double fallback) const { return valueOr(*this, fallback, "a number"); }
uint64_t Value::u64(uint64_t fallback) const { return wholeNumber(*this, fallback); }
uint32_t Value::u32(uint32_t fallback) const { return wholeNumber(*this, fallback); }
ObjectId Value::object() const { return valueOr(*this, ObjectId::None, "an object"); }

std::string_view Value::text(std::string_view fallback) const {
  static const std::string empty;
  return isNull() ? fallback : valueOr(*this, empty, "text");
}

const Blob& Value::blob() const {
  static const Blob empty;
  return valueOr(*this, empty, "bytes");
}

const Array& Value::elements() const {
  static const Array empty;
  return valueOr(*this, empty, "a list");
}

const Dict& Value::members() const {
  static const Dict empty;
  return valueOr(*this, empty, "a dictionary");
}

const Value& Value::operator[](std::string_view key) const {
  if (const Dict* dict = getIf<Dict>()) {
    for (const auto& [name, member] : *dict) {
      if (name == key) return member;
    }
  }
  return kNull;
}

const Value& Value::operator[](size_t index) const {
  const Array* array = getIf<Array>();
  return array && index < array->size() ? (*array)[index] : kNull;
}

Value& Value::at(std::string_view key) {
  Dict& dict = editable<Dict>(*this, "a dictionary");
  for (auto& [name, member] : dict) {
    if (name == key) return member;
  }
  return dict.emplace_back(key, Value()).second;
}

Value& Value::at(size_t index) {
  Array& array = editElements();
  if (index >= array.size()) array.resize(index + 1);
  return array[index];
}

Array& Value::editElements() { return editable<Array>(*this, "a list"); }

void Value::erase(std::string_view key) {
  if (Dict* dict = getIf<Dict>()) std::erase_if(*dict, [&](const auto& member) { return member.first == key; });
}

bool operator==(const Value& a, const Value& b) { return a.data_ == b.data_; }

}  // namespace framescope::capture
