#include <algorithm>
#include <bit>
#include <optional>
#include <set>
#include <utility>

#include "shader/wgsl/entry_points.hpp"
#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

constexpr uint32_t kMostOverrideId = 65535;
constexpr uint32_t kMostClipDistances = 8;

void checkEnabled(const Module& module, std::string_view extension, const Attribute& user) {
  if (module.enables(extension) || (extension == "subgroups" && module.enables("subgroup_size_control"))) return;
  fail(user.range, "{} needs 'enable {};'", user.range.of(module.source()), extension);
}

void checkBuiltinValue(const Module& module, const Attribute& builtin, const Type* type) {
  const std::string_view name = builtin.args[0]->name;
  if (hasWord("clip_distances primitive_index", name)) checkEnabled(module, name, builtin);
  if (name.find("subgroup") != std::string_view::npos) checkEnabled(module, "subgroups", builtin);
  if (!fitsBuiltin(name, type)) fail(builtin.range, "'{}' cannot have the type {}", name, typeName(type));
  if (name == "clip_distances" && (type->count == 0 || type->count > kMostClipDistances))
    fail(builtin.range, "there can be from 1 to {} clip distances", kMostClipDistances);
  if (builtin.args.size() > 1 && name != "frag_depth") fail(builtin.range, "only frag_depth takes a depth mode");
}

void checkInterpolation(const Attribute& interpolate, const Type* type) {
  const bool isFlat = interpolate.args[0]->name == "flat";
  if (!isFlat && type->leaf()->isInteger()) fail(interpolate.range, "an integer can only be interpolated as flat");
  if (interpolate.args.size() > 1 && isFlat != hasWord("first either", interpolate.args[1]->name))
    fail(interpolate.range, "flat takes first or either; perspective and linear take center, centroid or sample");
}

/// Of a parameter, a result or a struct's member.
void checkIoAttributes(const Module& module, std::span<const Attribute> list, const Type* type) {
  const Attribute *builtin = findAttribute(list, "builtin"), *location = findAttribute(list, "location");
  if (builtin) checkBuiltinValue(module, *builtin, type);
  if (location && (!type->isScalarOrVector() || type->leaf()->is(TypeKind::Bool)))
    fail(location->range, "{} cannot have a @location", typeName(type));
  for (const Attribute& attribute : list) {
    if (attribute.name == "invariant" && (!builtin || builtin->args[0]->name != "position"))
      fail(attribute.range, "@invariant needs @builtin(position)");
    if (attribute.name == "interpolate") {
      if (!location) fail(attribute.range, "@interpolate needs @location");
      checkInterpolation(attribute, type);
    }
    if (attribute.name != "blend_src") continue;
    checkEnabled(module, "dual_source_blending", attribute);
    if (!location || location->number != 0 || attribute.number > 1)
      fail(attribute.range, "@blend_src must be 0 or 1, at @location(0)");
  }
}

void checkMemberAttributes(const Module& module, const Decl& structure) {
  std::set<std::pair<uint32_t, std::optional<uint32_t>>> places;
  std::vector<const Type*> blended;
  for (const Decl* member : structure.children) {
    checkIoAttributes(module, member->attributes, member->type);
    if (const Attribute* size = member->attribute("size"); size && member->type->runtimeSized)
      fail(size->range, "an array with no length cannot have @size");
    if (const Attribute* align = member->attribute("align"); align && align->number < member->type->align)
      fail(align->range, "@align must be a multiple of {}, as {} is aligned", member->type->align,
           typeName(member->type));
    const Attribute *location = member->attribute("location"), *source = member->attribute("blend_src");
    if (source) blended.push_back(member->type);
    if (location && !places.emplace(location->number, source ? std::optional(source->number) : std::nullopt).second)
      fail(location->range, "another member has this @location");
  }
  if (!blended.empty() && (blended.size() != 2 || places.size() != 2 || blended[0] != blended[1]))
    fail(structure.nameRange, "@blend_src needs two members of one type, and no other with a @location");
}

void checkWorkgroupSize(const Attribute& size) {
  const Type* common = size.args[0]->type;
  double invocations = 1;
  for (const Expr* arg : size.args) {
    checkExpression(arg);
    common = commonType(common, arg->type);
    if (!common) fail(size.range, "@workgroup_size cannot mix i32 and u32");
    if (arg->value) invocations *= arg->value->real;
  }
  for (const Expr* arg : size.args) {
    if (arg->value && arg->value->integer > INT32_MAX && !common->is(TypeKind::U32))
      fail(arg->range, "{} does not fit in i32", arg->value->integer);
  }
  if (invocations > UINT32_MAX) fail(size.range, "this workgroup has more invocations than u32 can count");
}

void checkFunctionAttributes(const Module& module, const Decl& function) {
  const bool isCompute = function.attribute("compute") != nullptr;
  const bool isEntryPoint = isCompute || function.attribute("vertex") || function.attribute("fragment");
  for (const Attribute& attribute : function.attributes) {
    if (attribute.name == "must_use" && !function.typeExpr) fail(attribute.range, "@must_use needs a return value");
    if (attribute.name.ends_with("_size") && !isCompute) fail(attribute.range, "@{} needs @compute", attribute.name);
    if (attribute.name == "workgroup_size") checkWorkgroupSize(attribute);
    if (attribute.name != "subgroup_size") continue;
    checkEnabled(module, "subgroup_size_control", attribute);
    if (const Scalar* lanes = attribute.args[0]->value;
        lanes && !std::has_single_bit(static_cast<uint64_t>(lanes->integer)))
      fail(attribute.range, "@subgroup_size must be a power of two");
  }
  const auto checkSide = [&](std::span<const Attribute> list, const Type* type) {
    if (!isEntryPoint && !list.empty()) fail(list[0].range, "only an entry point can have @{} here", list[0].name);
    if (const Attribute* source = findAttribute(list, "blend_src"))
      fail(source->range, "only a struct's member can have @blend_src");
    checkIoAttributes(module, list, type);
  };
  for (const Decl* parameter : function.children) checkSide(parameter->attributes, parameter->type);
  checkSide(function.returnAttributes, function.type);
}

}  // namespace

void checkAttributes(const Module& module, const Decl& global) {
  if (global.kind == DeclKind::Struct) checkMemberAttributes(module, global);
  if (global.kind == DeclKind::Function) checkFunctionAttributes(module, global);
  if (const Attribute* id = global.attribute("id"); id && id->number > kMostOverrideId)
    fail(id->range, "@id can be at most {}", kMostOverrideId);
}

void checkBlendSources(const EntryPoint& entry) {
  const auto blends = [](const std::vector<IoVariable>& variables) {
    return std::ranges::any_of(variables, [](const IoVariable& variable) { return variable.blendSource.has_value(); });
  };
  if (blends(entry.inputs) || (entry.stage != Stage::Fragment && blends(entry.outputs)))
    fail(entry.function->nameRange, "only the output of a fragment shader can have @blend_src");
}

}  // namespace framescope::wgsl
