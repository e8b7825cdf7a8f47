#include <set>

#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

constexpr uint32_t kMostElementsOutsideStorage = 65535;
constexpr size_t kMostParameters = 255;
constexpr size_t kMostMembers = 16383;

/// `seen` keeps a struct that many others share to one visit.
void checkArraysOnce(const Type* type, AddressSpace space, Range range, std::set<const Type*>& seen) {
  if (space == AddressSpace::Storage || !seen.insert(type).second) return;
  for (const Member& member : type->members) checkArraysOnce(member.type, space, range, seen);
  if (!type->is(TypeKind::Array)) return;
  if (space == AddressSpace::Immediate) fail(range, "immediate data cannot hold an array");
  if (type->count > kMostElementsOutsideStorage)
    fail(range, "only a storage buffer can hold an array of more than {} elements", kMostElementsOutsideStorage);
  checkArraysOnce(type->element, space, range, seen);
}

void checkPointee(const Type& pointer, Range range) {
  const Type* held = pointer.element;
  const AddressSpace space = pointer.space;
  const bool isShared = space >= AddressSpace::Uniform, isWorkgroup = space == AddressSpace::Workgroup;
  const bool hasFixedSize = !held->runtimeSized && !held->is(TypeKind::Buffer);
  const bool fits = (!isShared || held->hostShareable) && (!held->overrideCount || isWorkgroup) &&
                    (!held->hasAtomic || (space > AddressSpace::Private && pointer.access == Access::ReadWrite)) &&
                    (hasFixedSize || (space >= AddressSpace::Workgroup && space <= AddressSpace::Storage));
  if (!fits) fail(range, "there is no {}", typeName(&pointer));
  checkArrays(held, space, range);
}

/// A type as it is written, with the expressions in its template list.
void checkWrittenType(const Expr* written) {
  if (!written || !written->type) return;
  checkExpression(written);
  if (written->type->is(TypeKind::Pointer)) checkPointee(*written->type, written->range);
  for (const Expr* arg : written->templateArgs) checkWrittenType(arg);
}

}  // namespace

void checkArrays(const Type* type, AddressSpace space, Range range) {
  std::set<const Type*> seen;
  checkArraysOnce(type, space, range, seen);
}

void checkDeclaration(const Decl& decl) {
  checkWrittenType(decl.typeExpr);
  checkExpression(decl.initializer);
  for (const Decl* child : decl.children) checkDeclaration(*child);
  if (decl.kind <= DeclKind::Parameter || decl.kind == DeclKind::Function)
    checkArrays(decl.type, decl.space, decl.nameRange);
  if (decl.kind == DeclKind::Function && decl.children.size() > kMostParameters)
    fail(decl.nameRange, "a function can have at most {} parameters", kMostParameters);
  if (decl.children.size() > kMostMembers) fail(decl.nameRange, "a struct can have at most {} members", kMostMembers);
}

void checkResources(const EntryPoint& entry) {
  const Decl* immediate = nullptr;
  for (const Decl* used : entry.uses) {
    if (used->kind != DeclKind::Var) continue;
    if (entry.stage == Stage::Vertex && used->type->is(TypeKind::Texture) && used->type->access != Access::Read)
      fail(entry.function->nameRange, "the vertex shader '{}' uses '{}', a texture that can be written", entry.name,
           used->name);
    if (used->space != AddressSpace::Immediate) continue;
    if (immediate)
      fail(entry.function->nameRange, "'{}' uses both '{}' and '{}', but can have only one var<immediate>", entry.name,
           immediate->name, used->name);
    immediate = used;
  }
}

}  // namespace framescope::wgsl
