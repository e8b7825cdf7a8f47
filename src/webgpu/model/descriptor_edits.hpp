#pragma once

#include <concepts>
#include <initializer_list>
#include <utility>
#include <vector>

#include "webgpu/model/descriptors.hpp"

/// For each view T of descriptors.hpp, T::New is a descriptor to be written out as `{.size = 4}`; T::Edit changes one
/// in place with `setX()`, `editX()` and `eraseX()`; and T::Copy is an Edit of a copy that it owns.
namespace framescope::webgpu::gpu {

/// A member's value, which is left out unless it is given.
template <typename T>
struct Given : Value {
  Given() = default;
  Given(const std::convertible_to<T> auto& given) : Value(static_cast<T>(given)) {}
  Given(const T& given) requires requires { given.toValue(); } : Value(given.toValue()) {
  }
};

template <typename T>
struct GivenList : Value {
  GivenList() = default;
  GivenList(std::initializer_list<typename T::New> given) : Value(Array(given.begin(), given.end())) {}
  GivenList(const std::vector<typename T::New>& given) : Value(Array(given.begin(), given.end())) {}
  GivenList(List<T> given) : Value(given.value().elements()) {}
};

/// A dictionary of those that are not null, or null if all are.
inline Value givenMembers(std::initializer_list<std::pair<const char*, Value>> members) {
  Value dictionary;
  for (const auto& [key, member] : members) {
    if (!member.isNull()) dictionary.at(key) = member;
  }
  return dictionary;
}

/// As with a reference into a Value, one to a member is good only until a member is added beside it.
template <typename Viewed>
struct Editable : Viewed {
  explicit Editable(Value& edited) : Viewed(edited) {}
  explicit Editable(Call& call) : Viewed(call.editArg(0)) {}

  Value& editValue() { return const_cast<Value&>(this->value()); }

 protected:
  void set(std::string_view key, const Value& member) { editValue().at(key) = member; }
};

template <typename T>
struct EditList {
  explicit EditList(Value& edited) : list(edited) {}
  /// Adds absent elements up to it if need be.
  typename T::Edit operator[](size_t index) { return static_cast<typename T::Edit>(list.at(index)); }
  void add(const typename T::New& element) { list.editElements().push_back(element); }
  void add(T element) { list.editElements().push_back(element); }
  ListIterator<typename T::Edit, Value> begin() { return {list.editElements().data()}; }
  ListIterator<typename T::Edit, Value> end() { return {begin().element + list.elements().size()}; }
  Value& list;
};

struct OwnedValue {
  Value owned;
};

template <typename Viewed>
class CopyOf : OwnedValue, public Viewed::Edit {
 public:
  CopyOf(Viewed original = {}) : OwnedValue{original}, Viewed::Edit(owned) {}
  CopyOf(const typename Viewed::New& fresh) : OwnedValue{fresh}, Viewed::Edit(owned) {}
  CopyOf(const CopyOf& other) : CopyOf(Viewed(other.owned)) {}
  CopyOf& operator=(const CopyOf&) = delete;
};

#include "webgpu_edits.inc"

inline ProgrammableStage::Edit editStage(Pipeline::Edit pipeline, Stage stage) {
  return ProgrammableStage::Edit(pipeline.editValue().at(stageName(stage)));
}

}  // namespace framescope::webgpu::gpu
