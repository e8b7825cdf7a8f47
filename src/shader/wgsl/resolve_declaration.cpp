#include <bit>
#include <unordered_set>

#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

constexpr std::string_view kIoAttributes = "builtin location blend_src interpolate invariant";

std::pair<size_t, size_t> argumentCounts(std::string_view attribute) {
  if (hasWord("vertex fragment compute must_use invariant diagnostic", attribute)) return {0, 0};
  return {1, attribute == "workgroup_size" ? 3 : hasWord("interpolate builtin", attribute) ? 2 : 1};
}

/// The words that an attribute takes in each place; empty if it takes expressions.
std::string_view allowedWords(std::string_view attribute, size_t place) {
  if (attribute == "interpolate") return place == 0 ? "perspective linear flat" : "center centroid sample first either";
  if (attribute != "builtin") return "";
  if (place > 0) return "less greater";
  return "position vertex_index instance_index clip_distances front_facing frag_depth primitive_index sample_index "
         "sample_mask local_invocation_id local_invocation_index global_invocation_id global_invocation_index "
         "workgroup_id workgroup_index num_workgroups subgroup_invocation_id subgroup_size subgroup_id num_subgroups";
}

void checkStorable(const Decl& decl) {
  const Type* type = decl.type;
  const bool isRaw = type->is(TypeKind::Buffer);
  bool fits = type->constructible;
  if (decl.space == AddressSpace::Handle) fits = type->isHandle();
  if (decl.space == AddressSpace::Workgroup) fits = !type->runtimeSized && (type->kind <= TypeKind::Atomic || isRaw);
  if (decl.space == AddressSpace::Uniform || decl.space == AddressSpace::Immediate) {
    fits = type->hostShareable && (type->constructible || (isRaw && !type->runtimeSized));
  }
  if (decl.space == AddressSpace::Storage) {
    fits = type->hostShareable && !type->overrideCount && (!type->hasAtomic || decl.access == Access::ReadWrite);
  }
  if (!fits) fail(decl.nameRange, "a var<{}> cannot hold {}", spaceName(decl.space), typeName(type));
}

}  // namespace

void Resolver::attributes(std::span<Attribute> list, std::string_view allowed) {
  for (Attribute& attribute : list) {
    const std::string_view name = attribute.name;
    if (!hasWord(allowed, name)) fail(attribute.range, "@{} is not valid here", name);
    if (name != "diagnostic" && findAttribute(list, name) != &attribute) fail(attribute.range, "@{} is repeated", name);
    const auto [fewest, most] = argumentCounts(name);
    if (attribute.args.size() < fewest || attribute.args.size() > most) {
      fail(attribute.range, "@{} has the wrong number of arguments", name);
    }
    for (size_t place = 0; place < attribute.args.size(); ++place) {
      Expr& arg = *attribute.args[place];
      if (const std::string_view words = allowedWords(name, place); !words.empty()) {
        if (arg.kind != ExprKind::Name || !hasWord(words, arg.name)) fail(arg.range, "expected one of: {}", words);
      } else if (name == "workgroup_size" || name == "subgroup_size") {
        if (!value(arg)->isInteger() || arg.phase == Phase::Runtime || (arg.value && arg.value->integer < 1)) {
          fail(arg.range, "@{} takes positive integers that are constants or overrides", name);
        }
      } else {
        const int64_t number = constantInteger(arg);
        makeConcrete(arg);
        if (number < 0 || number > UINT32_MAX) fail(arg.range, "@{} is out of range", name);
        attribute.number = static_cast<uint32_t>(number);
      }
    }
  }
}

void Resolver::declaration(Decl& decl) {
  if (decl.global && decl.kind != DeclKind::Assertion) predeclared_[decl.symbol] = findPredeclared(decl.name);
  if (decl.kind == DeclKind::Function) return signature(decl);
  attributes(decl.attributes, decl.kind == DeclKind::Var        ? "group binding"
                              : decl.kind == DeclKind::Override ? "id"
                                                                : "");
  if (decl.kind == DeclKind::Struct) return structure(decl);
  if (decl.typeExpr) decl.type = type(*decl.typeExpr);
  if (decl.kind == DeclKind::Assertion) {
    condition(*decl.initializer);
    if (decl.initializer->phase != Phase::Const) fail(decl.initializer->range, "const_assert needs a constant");
    if (decl.initializer->value && decl.initializer->value->integer == 0) fail(decl.range, "const_assert failed");
  } else if (decl.kind != DeclKind::Alias) {
    valueDeclaration(decl);
  }
}

void Resolver::valueDeclaration(Decl& decl) {
  Expr* initializer = decl.initializer;
  if (initializer) {
    const Type* given = value(*initializer);
    if (!decl.type) decl.type = decl.kind == DeclKind::Const ? given : concreteType(arena_, given);
    convert(*initializer, decl.type);
    const Phase latest = decl.kind == DeclKind::Const ? Phase::Const : decl.global ? Phase::Override : Phase::Runtime;
    if (initializer->phase > latest) fail(initializer->range, "the value of '{}' must be a constant", decl.name);
  }
  if (!decl.type) fail(decl.nameRange, "'{}' needs a type or a value", decl.name);
  if (decl.kind == DeclKind::Var) return variable(decl);
  if (decl.kind == DeclKind::Override && !decl.type->isScalar()) fail(decl.nameRange, "an override must be a scalar");
  if (!decl.type->constructible && !decl.type->is(TypeKind::Pointer) && !decl.type->isHandle()) {
    fail(decl.nameRange, "a value cannot have the type {}", typeName(decl.type));
  }
  if (decl.kind != DeclKind::Const || !initializer->value) return;
  if (sameType(initializer->type, decl.type)) {
    decl.value = initializer->value;
  } else if (decl.type->scalarCount <= scalarBudget_) {
    scalarBudget_ -= decl.type->scalarCount;
    Value converted;
    appendConverted(converted, initializer->value, initializer->type, decl.type, initializer->range);
    decl.value = arena_.copy<Scalar>(converted).data();
  }
}

void Resolver::variable(Decl& decl) {
  if (decl.templateArgs.empty()) {
    if (decl.global && !decl.type->isHandle()) fail(decl.nameRange, "'{}' needs an address space", decl.name);
    decl.space = decl.global ? AddressSpace::Handle : AddressSpace::Function;
  } else {
    decl.space = addressSpace(*decl.templateArgs[0]);
  }
  decl.access = accessMode(decl.templateArgs, 1, decl.space);
  if (decl.global == (decl.space == AddressSpace::Function)) {
    fail(decl.nameRange, "a var<{}> cannot be declared here", spaceName(decl.space));
  }
  checkStorable(decl);
  if (decl.initializer && decl.space > AddressSpace::Private) {
    fail(decl.initializer->range, "a var<{}> cannot have a first value", spaceName(decl.space));
  }
  const bool isResource = decl.space >= AddressSpace::Uniform && decl.space != AddressSpace::Immediate;
  if (decl.attributes.size() != (isResource ? 2 : 0)) {
    fail(decl.nameRange, "'{}' {} @group and @binding", decl.name, isResource ? "needs" : "cannot have");
  }
  if (decl.space == AddressSpace::Workgroup) decl.effects = kNeedsCompute;
  if (decl.space == AddressSpace::Storage && decl.access == Access::ReadWrite) decl.effects = kNotInVertex;
}

void Resolver::structure(Decl& decl) {
  if (decl.children.empty()) fail(decl.nameRange, "a struct needs at least one member");
  StructBuilder builder(decl.name);
  std::unordered_set<Symbol> seen;
  for (Decl* member : decl.children) {
    if (!seen.insert(member->symbol).second) fail(member->nameRange, "'{}' is already a member", member->name);
    attributes(member->attributes, "align size builtin location blend_src interpolate invariant");
    const Type* held = member->type = type(*member->typeExpr);
    const bool mayGrow = member == decl.children.back() && held->is(TypeKind::Array);
    if (held->kind > TypeKind::Atomic || held->overrideCount || (held->runtimeSized && !mayGrow) ||
        held->depth >= 255) {
      fail(member->typeExpr->range, "this member cannot have the type {}", typeName(held));
    }
    const Attribute* align = member->attribute("align");
    const Attribute* size = member->attribute("size");
    if (align && !std::has_single_bit(align->number)) fail(align->range, "@align must be a power of two");
    if (size && size->number < held->size) fail(size->range, "@size must be at least {}", held->size);
    if (!builder.add(member->name, held, align ? align->number : 0, size ? size->number : 0)) {
      fail(decl.nameRange, "'{}' is larger than 4 GiB", decl.name);
    }
  }
  decl.type = builder.finish(arena_);
}

void Resolver::signature(Decl& decl) {
  attributes(decl.attributes, "vertex fragment compute workgroup_size subgroup_size must_use diagnostic");
  attributes(decl.returnAttributes, kIoAttributes);
  for (Decl* parameter : decl.children) {
    attributes(parameter->attributes, kIoAttributes);
    const Type* taken = parameter->type = type(*parameter->typeExpr);
    if (!taken->constructible && !taken->is(TypeKind::Pointer) && !taken->isHandle()) {
      fail(parameter->typeExpr->range, "a parameter cannot have the type {}", typeName(taken));
    }
  }
  decl.type = decl.typeExpr ? type(*decl.typeExpr) : voidType();
  if (decl.typeExpr && !decl.type->constructible) {
    fail(decl.typeExpr->range, "a function cannot return {}", typeName(decl.type));
  }
}

}  // namespace framescope::wgsl
