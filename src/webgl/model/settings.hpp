#pragma once

#include <map>
#include <memory>

#include "webgl/model/names.hpp"

namespace framescope::webgl {

/// One thing that a context remembers: a setter, in its most general form, with what tells its uses apart.
struct Slot {
  Op op{};
  Enum key = 0;
  /// A texture's unit.
  uint32_t unit = 0;
  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// A context's state apart from its objects', as the call that last set each part of it. Copies are cheap.
class Settings {
 public:
  explicit Settings(uint32_t version = 2) : version_(version) {}

  /// Nothing if the call is no setter; or else whether it changed anything.
  std::optional<bool> follow(const Call& call);
  void unbind(ObjectId object);

  /// What was set, or else WebGL's default. Its `self` is not to be relied on.
  const Call& operator[](const Slot& slot) const;
  const Array& operator()(Op op, Enum key = 0) const { return (*this)[{op, key}].args; }
  bool enabled(Enum capability) const { return (*this)[{Op::glEnable, capability}].op == Op::glEnable; }
  /// What the last argument of a setter names.
  ObjectId bound(Op op, Enum key = 0, uint32_t unit = 0) const { return (*this)[{op, key, unit}].args.back().object(); }
  ObjectId program() const { return bound(Op::glUseProgram); }
  ObjectId framebuffer(Enum target = GL_DRAW_FRAMEBUFFER) const;
  uint32_t activeUnit() const { return enumIn((*this)(Op::glActiveTexture).at(0)) - GL_TEXTURE0; }
  /// On the active unit. A cube's face finds the cube.
  ObjectId texture(Enum target) const;
  /// Whether any target does.
  bool blends() const;

  /// Calls that bring these settings nearer to `wanted`. Some disturb others, so ask again until there are none.
  Calls stepsTowards(const Settings& wanted) const;
  const auto& slots() const { return slots_; }

 private:
  bool put(const Slot& slot, Call call);
  bool putForAllTargets(Op indexed, const Slot& slot, Call call);
  std::optional<bool> followBinding(const Call& call);
  std::optional<bool> followBlending(const Call& call);
  bool putStencil(Op separate, const Call& call);

  uint32_t version_;
  std::map<Slot, std::shared_ptr<const Call>> slots_;
};

}  // namespace framescope::webgl
