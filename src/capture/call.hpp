#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "capture/value.hpp"

namespace framescope::capture {

/// Every API's methods and the steps of docs/file-format.md, from api/operations.ts. Their numbers are never stored.
enum class Op : uint16_t {
#define FRAMESCOPE_OP(identifier, name, role, returns) identifier,
#include "ops.inc"
#undef FRAMESCOPE_OP
};

/// As in api/schema.ts.
enum class Role { Create, Encode, Queue, Step };

std::string_view nameOf(Op op);
Role roleOf(Op op);
bool returnsObject(Op op);
std::optional<Op> opNamed(std::string_view name);

/// Counts from 1 in the order of execution. The same in every command and through every rewrite.
using EventId = uint32_t;

struct Call {
  Op op{};
  /// The object that is called. The device also stands for its queue, and a rewrite may leave it as None.
  ObjectId self = ObjectId::None;
  Array args;
  ObjectId result = ObjectId::None;
  /// The event that this call is or begins, once webgpu::flatten has numbered them. Not stored in a file.
  EventId event = 0;
  /// Whether webgpu::flatten took it out of a bundle. Not stored either.
  bool fromBundle = false;
  /// Where the page made the call: its number in Origins::calls and in Capture::stacks, from 1, or 0.
  uint32_t stack = 0;

  /// Null if it was left out.
  const Value& arg(size_t index) const;
  /// Adds nulls up to it if need be.
  Value& editArg(size_t index);
  /// The label in the descriptor of a call that makes an object.
  std::string_view label() const { return arg(0)["label"].text(); }

  /// Every object that the call needs: `self`, and those in its arguments.
  template <typename Visit>
  void forEachObject(const Visit& visit) const {
    if (self != ObjectId::None) visit(self);
    for (const Value& argument : args) {
      argument.forEachLeaf([&](const Value& leaf) {
        if (const ObjectId* id = leaf.getIf<ObjectId>()) visit(*id);
      });
    }
  }

  friend bool operator==(const Call&, const Call&) = default;
};

using Calls = std::vector<Call>;

struct CallStream {
  /// Makes the objects that existed before the capture, and gives resources their contents.
  Calls setup;
  /// The captured frames. A command buffer's calls stand just before its submit, so this is the order of execution.
  Calls frame;

  friend bool operator==(const CallStream&, const CallStream&) = default;
};

}  // namespace framescope::capture
