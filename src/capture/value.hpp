#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "capture/blob.hpp"

namespace framescope::capture {

/// Names an object within one stream.
enum class ObjectId : uint32_t { None = 0 };

constexpr uint32_t numberOf(ObjectId id) { return static_cast<uint32_t>(id); }

class Value;
using Array = std::vector<Value>;
using Dict = std::vector<std::pair<std::string, Value>>;

/// An argument of a call, as the API's own descriptors have it. Null stands for null and for what was left out.
///
/// Indexing never fails: it gives null where there is no such member. Asking for the wrong type throws
/// Error(BadInput), since only a damaged capture can cause it.
class Value {
 public:
  Value() = default;
  Value(bool value) : data_(value) {}
  template <typename T>
  requires(std::is_arithmetic_v<T> && !std::same_as<T, bool>) Value(T value) : data_(static_cast<double>(value)) {}
  Value(std::string value) : data_(std::move(value)) {}
  Value(std::string_view value) : data_(std::string(value)) {}
  Value(const char* value) : data_(std::string(value)) {}
  Value(ObjectId value) : data_(value) {}
  Value(Blob value) : data_(std::move(value)) {}
  Value(Array value) : data_(std::move(value)) {}
  Value(Dict value) : data_(std::move(value)) {}

  /// T is bool, double, std::string, ObjectId, Blob, Array or Dict. Null if the value is of another type.
  template <typename T>
  const T* getIf() const {
    return std::get_if<T>(&data_);
  }
  template <typename T>
  T* getIf() {
    return std::get_if<T>(&data_);
  }
  bool isNull() const { return data_.index() == 0; }

  // Each gives the fallback, or an empty one of its type, for null.
  bool flag(bool fallback = false) const;
  double number(double fallback = 0) const;
  /// Drops a fraction, as WebIDL does.
  uint64_t u64(uint64_t fallback = 0) const;
  uint32_t u32(uint32_t fallback = 0) const;
  std::string_view text(std::string_view fallback = {}) const;
  ObjectId object() const;
  const Blob& blob() const;
  const Array& elements() const;
  const Dict& members() const;

  const Value& operator[](std::string_view key) const;
  const Value& operator[](size_t index) const;
  bool has(std::string_view key) const { return !(*this)[key].isNull(); }

  // For changing a value in place. Null becomes a dictionary or an array, and what is missing is added as null.
  Value& at(std::string_view key);
  Value& at(size_t index);
  Array& editElements();
  void erase(std::string_view key);

  /// Calls `visit` with every value within this one, itself included, that is neither an array nor a dictionary.
  template <typename Visit>
  void forEachLeaf(const Visit& visit) const {
    walk(*this, visit);
  }
  template <typename Visit>
  void editLeaves(const Visit& visit) {
    walk(*this, visit);
  }

  friend bool operator==(const Value&, const Value&);

 private:
  template <typename Self, typename Visit>
  static void walk(Self& value, const Visit& visit) {
    if (auto* array = value.template getIf<Array>()) {
      for (auto& element : *array) walk(element, visit);
    } else if (auto* dict = value.template getIf<Dict>()) {
      for (auto& member : *dict) walk(member.second, visit);
    } else {
      visit(value);
    }
  }

  std::variant<std::monostate, bool, double, std::string, ObjectId, Blob, Array, Dict> data_;
};

}  // namespace framescope::capture
