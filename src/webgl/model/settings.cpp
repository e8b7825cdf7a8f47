#include "webgl/model/settings.hpp"

#include <mutex>
#include <set>

namespace framescope::webgl {
namespace {

/// The slots of one target's blending, each with that of all targets.
const std::map<Op, Slot> kForAllTargets{{Op::glEnableiOES, {Op::glEnable, GL_BLEND}},
                                        {Op::glBlendFuncSeparateiOES, {Op::glBlendFuncSeparate}},
                                        {Op::glBlendEquationSeparateiOES, {Op::glBlendEquationSeparate}},
                                        {Op::glColorMaskiOES, {Op::glColorMask}}};

/// Those whose slot is the method alone.
const std::map<Op, Array> kPlainDefaults{{Op::glActiveTexture, {GL_TEXTURE0}},
                                         {Op::glBindVertexArray, {Value()}},
                                         {Op::glBlendColor, {0, 0, 0, 0}},
                                         {Op::glBlendEquationSeparate, {GL_FUNC_ADD, GL_FUNC_ADD}},
                                         {Op::glBlendFuncSeparate, {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}},
                                         {Op::glClearColor, {0, 0, 0, 0}},
                                         {Op::glClearDepth, {1}},
                                         {Op::glClearStencil, {0}},
                                         {Op::glClipControlEXT, {GL_LOWER_LEFT_EXT, GL_NEGATIVE_ONE_TO_ONE_EXT}},
                                         {Op::glColorMask, {true, true, true, true}},
                                         {Op::glCullFace, {GL_BACK}},
                                         {Op::glDepthFunc, {GL_LESS}},
                                         {Op::glDepthMask, {true}},
                                         {Op::glDepthRange, {0, 1}},
                                         {Op::glFrontFace, {GL_CCW}},
                                         {Op::glLineWidth, {1}},
                                         {Op::glPolygonModeWEBGL, {GL_FRONT_AND_BACK, GL_FILL_WEBGL}},
                                         {Op::glPolygonOffset, {0, 0}},
                                         {Op::glProvokingVertexWEBGL, {GL_LAST_VERTEX_CONVENTION_WEBGL}},
                                         {Op::glSampleCoverage, {1, false}},
                                         {Op::glScissor, {0, 0, 0, 0}},
                                         {Op::glUseProgram, {Value()}},
                                         {Op::glViewport, {0, 0, 0, 0}}};

Call defaultOf(const Slot& slot) {
  using enum Op;
  const auto [op, key, unit] = slot;
  if (const Array* args = findIn(kPlainDefaults, op)) return {op, {}, *args};
  switch (op) {
    case glEnable:
      return {key == GL_DITHER ? glEnable : glDisable, {}, {key}};
    case glHint:
      return {op, {}, {key, GL_DONT_CARE}};
    case glPixelStorei: {
      const bool aligns = key == GL_PACK_ALIGNMENT || key == GL_UNPACK_ALIGNMENT;
      return {op, {}, {key, aligns ? 4 : key == GL_UNPACK_COLORSPACE_CONVERSION_WEBGL ? GL_BROWSER_DEFAULT_WEBGL : 0}};
    }
    case glStencilFuncSeparate:
      return {op, {}, {key, GL_ALWAYS, 0, 0xff}};
    case glStencilMaskSeparate:
      return {op, {}, {key, 0xff}};
    case glStencilOpSeparate:
      return {op, {}, {key, GL_KEEP, GL_KEEP, GL_KEEP}};
    case glVertexAttrib4f:
      return {op, {}, {key, 0, 0, 0, 1}};
    case glBindBufferBase:
      return {op, {}, {GL_UNIFORM_BUFFER, key, Value()}};
    default:
      return {op, {}, {key, Value()}};
  }
}

bool setsAlike(const Call& a, const Call& b) { return &a == &b || (a.op == b.op && a.args == b.args); }

bool isFace(Enum target) {
  return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

}  // namespace

const Call& Settings::operator[](const Slot& slot) const {
  if (const auto* set = findIn(slots_, slot)) return **set;
  if (const Slot* general = findIn(kForAllTargets, slot.op)) return (*this)[*general];
  static std::mutex mutex;
  static std::map<Slot, Call> defaults;
  const std::lock_guard lock(mutex);
  const Call* known = findIn(defaults, slot);
  return known ? *known : defaults[slot] = defaultOf(slot);
}

bool Settings::put(const Slot& slot, Call call) {
  // A damaged capture must not leave a setter with fewer arguments than its readers expect.
  call.args.resize(std::max(call.args.size(), call.op == slot.op ? defaultOf(slot).args.size() : 2U));
  if (call.op == Op::glDisable) call.args.resize(1);
  if (setsAlike((*this)[slot], call)) return false;
  call.stack = 0;
  slots_[slot] = std::make_shared<Call>(std::move(call));
  return true;
}

bool Settings::putForAllTargets(Op indexed, const Slot& slot, Call call) {
  const bool hadOwn = std::erase_if(slots_, [&](const auto& entry) { return entry.first.op == indexed; }) > 0;
  return put(slot, std::move(call)) || hadOwn;
}

bool Settings::putStencil(Op separate, const Call& call) {
  Array args = call.args;
  if (call.op != separate || args.empty()) args.insert(args.begin(), GL_FRONT_AND_BACK);
  const Enum faces = enumIn(args[0]);
  bool changes = false;
  for (const Enum face : {GL_FRONT, GL_BACK}) {
    args[0] = face;
    if (faces == face || faces == GL_FRONT_AND_BACK)
      changes = put({separate, face}, {separate, call.self, args}) || changes;
  }
  return changes;
}

std::optional<bool> Settings::followBlending(const Call& call) {
  using enum Op;
  const Value &first = call.arg(0), &second = call.arg(1);
  switch (call.op) {
    case glBlendFunc:
      return followBlending({glBlendFuncSeparate, call.self, {first, second, first, second}});
    case glBlendEquation:
      return followBlending({glBlendEquationSeparate, call.self, {first, first}});
    case glBlendFuncSeparate:
      return putForAllTargets(glBlendFuncSeparateiOES, {call.op}, call);
    case glBlendEquationSeparate:
      return putForAllTargets(glBlendEquationSeparateiOES, {call.op}, call);
    case glColorMask:
      return putForAllTargets(glColorMaskiOES, {call.op}, call);
    case glEnableiOES:
    case glDisableiOES:
      return put({glEnableiOES, enumIn(second)}, call);
    case glBlendFunciOES:
    case glBlendFuncSeparateiOES:
      return put({glBlendFuncSeparateiOES, enumIn(first)}, call);
    case glBlendEquationiOES:
    case glBlendEquationSeparateiOES:
      return put({glBlendEquationSeparateiOES, enumIn(first)}, call);
    case glColorMaskiOES:
      return put({glColorMaskiOES, enumIn(first)}, call);
    default:
      return std::nullopt;
  }
}

std::optional<bool> Settings::followBinding(const Call& call) {
  using enum Op;
  const auto target = [&] { return enumIn(call.arg(0)); };
  switch (call.op) {
    case glBindFramebuffer:
      if (version_ == 2 && target() == GL_FRAMEBUFFER) {
        const bool draws =
            put({call.op, GL_DRAW_FRAMEBUFFER}, {call.op, call.self, {GL_DRAW_FRAMEBUFFER, call.arg(1)}});
        return put({call.op, GL_READ_FRAMEBUFFER}, {call.op, call.self, {GL_READ_FRAMEBUFFER, call.arg(1)}}) || draws;
      }
      return put({call.op, target()}, call);
    case glBindBuffer:
      return target() == GL_ELEMENT_ARRAY_BUFFER ? std::nullopt : std::optional(put({call.op, target()}, call));
    case glBindBufferBase:
    case glBindBufferRange: {
      const bool general = put({glBindBuffer, target()}, {glBindBuffer, call.self, {target(), call.arg(2)}});
      return target() != GL_UNIFORM_BUFFER || put({glBindBufferBase, enumIn(call.arg(1))}, call) || general;
    }
    case glBindTexture:
      return put({call.op, target(), activeUnit()}, call);
    case glBindRenderbuffer:
    case glBindSampler:
    case glBindTransformFeedback:
    case glPixelStorei:
    case glHint:
      return put({call.op, target()}, call);
    default:
      return std::nullopt;
  }
}

std::optional<bool> Settings::follow(const Call& call) {
  using enum Op;
  if (const auto changes = followBinding(call)) return changes;
  if (const auto changes = followBlending(call)) return changes;
  if (kPlainDefaults.contains(call.op)) return put({call.op}, call);
  switch (call.op) {
    case glEnable:
    case glDisable:
      if (enumIn(call.arg(0)) == GL_BLEND) return putForAllTargets(glEnableiOES, {glEnable, GL_BLEND}, call);
      return put({glEnable, enumIn(call.arg(0))}, call);
    case glPolygonOffsetClampEXT:
      return put({glPolygonOffset}, call);
    case glStencilFunc:
    case glStencilFuncSeparate:
      return putStencil(glStencilFuncSeparate, call);
    case glStencilMask:
    case glStencilMaskSeparate:
      return putStencil(glStencilMaskSeparate, call);
    case glStencilOp:
    case glStencilOpSeparate:
      return putStencil(glStencilOpSeparate, call);
    default: {
      const std::string_view name = nameOf(call.op);
      const bool isConstant =
          name.starts_with("gl.vertexAttrib") && name.find_first_of("1234") != std::string_view::npos;
      return isConstant ? std::optional(put({glVertexAttrib4f, enumIn(call.arg(0))}, call)) : std::nullopt;
    }
  }
}

void Settings::unbind(ObjectId object) {
  std::erase_if(slots_, [&](const auto& entry) { return std::ranges::count(entry.second->args, Value(object)) > 0; });
}

ObjectId Settings::framebuffer(Enum target) const {
  const Enum known = version_ == 1 ? GL_FRAMEBUFFER : target == GL_FRAMEBUFFER ? GL_DRAW_FRAMEBUFFER : target;
  return bound(Op::glBindFramebuffer, known);
}

ObjectId Settings::texture(Enum target) const {
  return bound(Op::glBindTexture, isFace(target) ? GL_TEXTURE_CUBE_MAP : target, activeUnit());
}

bool Settings::blends() const {
  return (*this)[{Op::glEnableiOES, 0}].op == Op::glEnable ||
         std::ranges::any_of(slots_, [](const auto& entry) { return entry.second->op == Op::glEnableiOES; });
}

Calls Settings::stepsTowards(const Settings& wanted) const {
  std::set<Slot> differing;
  for (const Settings* each : {this, &wanted}) {
    for (const auto& [slot, call] : each->slots_) {
      if (!setsAlike((*this)[slot], wanted[slot])) differing.insert(slot);
    }
  }
  // What changes other slots too goes first, and alone.
  Calls first, rest;
  for (const Slot& slot : differing) {
    const Call& call = wanted[slot];
    if (slot.op == Op::glBindTexture) first.push_back({Op::glActiveTexture, {}, {GL_TEXTURE0 + slot.unit}});
    const bool disturbs =
        slot.op == Op::glBindTexture || slot.op == Op::glBindBufferBase ||
        std::ranges::any_of(kForAllTargets, [&](const auto& each) { return setsAlike(call, wanted[each.second]); });
    (disturbs ? first : rest).push_back(call);
  }
  return first.empty() ? rest : first;
}

}  // namespace framescope::webgl
