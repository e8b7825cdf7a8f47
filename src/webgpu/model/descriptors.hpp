#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "webgpu/model/names.hpp"

namespace framescope::webgpu {

// buffer_usage::kCopySrc, shader_stage::kCompute and the IDL's other flags.
#include "webgpu_flags.inc"

/// A view for each dictionary of the IDL, under its name without "GPU" and "Descriptor". For each member it has `x()`,
/// with the IDL's default or else the caller's, and `hasX()`. A call of several arguments has a view named after its
/// method. descriptor_edits.hpp makes and changes descriptors.
namespace gpu {

/// Points into a Value, which must outlive it. One that is absent is false, and gives the defaults.
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(const Value& viewed) : value_(&viewed) {}
  explicit Dictionary(Value&&) = delete;

  const Value& value() const { return *value_; }
  operator const Value&() const { return *value_; }
  explicit operator bool() const { return !value_->isNull(); }

 private:
  static inline const Value kAbsent;
  const Value* value_ = &kAbsent;
};

/// An enum of the IDL. It is text, so that a newer browser's values pass through, but a wrong literal does not compile.
template <const auto& Names>
class Choice {
 public:
  using New = Choice;
  using Edit = Value&;

  Choice() = default;
  Choice(std::string_view name) : text_(name) {}
  Choice(const std::string& name) : text_(name) {}
  explicit Choice(const Value& value) : text_(value.text()) {}
  consteval Choice(const char* literal) : text_(literal) {
    bool listed = false;
    for (const char* name : Names) listed |= text_ == name;
    if (!listed) throw std::invalid_argument("the IDL has no such value");
  }

  std::string_view text() const { return text_; }
  operator Value() const { return text_.empty() ? Value() : Value(text_); }
  friend bool operator==(Choice, Choice) = default;

 private:
  std::string_view text_;
};

/// An object, with the type of the descriptor that Model has for it.
template <typename Descriptor>
struct Id {
  using New = ObjectId;
  using Edit = Value&;

  explicit Id(const Value& value) : id(value.object()) {}
  operator ObjectId() const { return id; }
  ObjectId id;
};

template <typename T, typename Element>
struct ListIterator {
  using value_type = T;
  using difference_type = std::ptrdiff_t;

  T operator*() const { return T(*element); }
  ListIterator& operator++() { return *this = {element + 1}; }
  ListIterator operator++(int) { return {element++}; }
  friend bool operator==(ListIterator, ListIterator) = default;
  Element* element;
};

/// What lies past its end is absent.
template <typename T>
struct List : Dictionary {
  using Dictionary::Dictionary;
  size_t size() const { return value().elements().size(); }
  T operator[](size_t index) const { return T(value()[index]); }
  ListIterator<T, const Value> begin() const { return {value().elements().data()}; }
  ListIterator<T, const Value> end() const { return {begin().element + size()}; }
};

template <typename Viewed>
class CopyOf;

#include "webgpu_views.inc"

inline ProgrammableStage stageOf(Pipeline pipeline, Stage stage) {
  return ProgrammableStage(pipeline.value()[stageName(stage)]);
}

/// Absent for an automatic layout, which lists none.
inline BindGroupLayoutEntry entryOf(BindGroupLayout layout, uint32_t binding) {
  for (const auto entry : layout.entries()) {
    if (entry.binding() == binding) return entry;
  }
  return {};
}

/// Whether the pass starts from what it held.
inline bool loads(RenderPassDepthStencilAttachment depth) {
  return depth.depthLoadOp() == "load" || depth.stencilLoadOp() == "load" || depth.depthReadOnly() ||
         depth.stencilReadOnly();
}

inline bool stores(RenderPassDepthStencilAttachment depth) {
  return depth.depthStoreOp() == "store" || depth.stencilStoreOp() == "store";
}

}  // namespace gpu
}  // namespace framescope::webgpu
