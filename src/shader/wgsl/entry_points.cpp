#include "shader/wgsl/entry_points.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace framescope::wgsl {
namespace {

constexpr size_t kMaxEntryPoints = 4096;

std::string_view builtinsOf(Stage stage, bool input) {
  if (stage == Stage::Vertex) return input ? "vertex_index instance_index" : "position clip_distances";
  if (stage == Stage::Fragment) {
    return input ? "position front_facing primitive_index sample_index sample_mask subgroup_invocation_id subgroup_size"
                 : "frag_depth sample_mask";
  }
  return "local_invocation_id local_invocation_index global_invocation_id global_invocation_index workgroup_id "
         "workgroup_index num_workgroups subgroup_invocation_id subgroup_size subgroup_id num_subgroups";
}

/// Flattens and checks the inputs, or the outputs, of one entry point.
class IoCollector {
 public:
  IoCollector(Stage stage, bool input) : stage_(stage), input_(input) {}

  void add(const Decl& owner, std::span<const Attribute> attributes) {
    const Decl* parameter = input_ ? &owner : nullptr;
    const Decl* structure = owner.typeExpr->decl;
    while (structure && structure->kind == DeclKind::Alias) structure = structure->typeExpr->decl;
    if (!structure) {
      addVariable({.name = input_ ? owner.name : "", .type = owner.type, .parameter = parameter}, attributes,
                  owner.typeExpr->range);
      return;
    }
    for (const Decl* member : structure->children) {
      addVariable({.name = member->name, .type = member->type, .parameter = parameter}, member->attributes,
                  member->nameRange);
    }
  }

  std::vector<IoVariable> take() { return std::move(variables_); }

 private:
  void addVariable(IoVariable variable, std::span<const Attribute> attributes, Range range) {
    for (const Attribute& attribute : attributes) {
      if (attribute.name == "builtin") variable.builtin = attribute.args[0]->name;
      if (attribute.name == "location") variable.location = attribute.number;
      if (attribute.name == "blend_src") variable.blendSource = attribute.number;
      if (attribute.name != "interpolate") continue;
      variable.interpolation = attribute.args[0]->name;
      if (attribute.args.size() > 1) variable.sampling = attribute.args[1]->name;
    }
    check(variable, range);
    variables_.push_back(variable);
  }

  void check(const IoVariable& variable, Range range) {
    const Type* type = variable.type;
    const std::string_view side = input_ ? "input" : "output";
    if (variable.builtin.empty() != variable.location.has_value()) {
      fail(range, "an entry point's {} needs either @location or @builtin", side);
    }
    if (!seen_.emplace(variable.builtin, variable.location, variable.blendSource).second) {
      fail(range, "another {} has the same @location or @builtin", side);
    }
    if (!variable.location) {
      if (hasWord(builtinsOf(stage_, input_), variable.builtin) && fitsBuiltin(variable.builtin, type)) return;
      fail(range, "a {} shader has no {} '{}' of type {}", stageName(stage_), side, variable.builtin, typeName(type));
    }
    if (stage_ == Stage::Compute || !type->isScalarOrVector() || type->leaf()->is(TypeKind::Bool)) {
      fail(range, "a {} shader cannot have {} at a @location", stageName(stage_), typeName(type));
    }
    const bool isInterpolated = input_ == (stage_ == Stage::Fragment);
    if (isInterpolated && type->leaf()->isInteger() && variable.interpolation != "flat") {
      fail(range, "an integer {} needs @interpolate(flat)", side);
    }
  }

  Stage stage_;
  bool input_;
  std::vector<IoVariable> variables_;
  std::set<std::tuple<std::string_view, std::optional<uint32_t>, std::optional<uint32_t>>> seen_;
};

std::vector<const Decl*> reachableFrom(const Decl& function, size_t declarationCount) {
  std::vector<const Decl*> found{&function};
  std::vector<bool> seen(declarationCount);
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Decl* used : found[next]->uses) {
      if (!seen[used->index]) found.push_back(used);
      seen[used->index] = true;
    }
  }
  return found;
}

void checkStage(const EntryPoint& entry) {
  const Decl& function = *entry.function;
  const auto refuse = [&](bool condition, std::string_view reason) {
    if (condition) fail(function.nameRange, "the {} shader '{}' {}", stageName(entry.stage), entry.name, reason);
  };
  const bool isCompute = entry.stage == Stage::Compute;
  refuse(isCompute && !function.attribute("workgroup_size"), "needs @workgroup_size");
  refuse(!isCompute && function.attribute("workgroup_size"), "cannot have @workgroup_size");
  refuse(isCompute && function.typeExpr, "cannot return a value");
  refuse(!isCompute && (function.effects & kNeedsCompute) != 0, "uses a barrier or workgroup memory");
  refuse(entry.stage != Stage::Fragment && (function.effects & kNeedsFragment) != 0,
         "uses discard or derivatives, as textureSample does");
  refuse(entry.stage == Stage::Vertex && (function.effects & kNotInVertex) != 0,
         "uses writable storage or subgroup operations");
  refuse(entry.stage == Stage::Vertex && !entry.output("position"), "must return @builtin(position)");
  for (size_t i = 1; i < entry.bindings.size(); ++i) {
    const Binding& first = entry.bindings[i - 1];
    const Binding& second = entry.bindings[i];
    if (first.group != second.group || first.binding != second.binding) continue;
    refuse(true, fmt::format("uses '{}' and '{}', which have the same group and binding", first.variable->name,
                             second.variable->name));
  }
}

EntryPoint reflectEntryPoint(const Decl& function, Stage stage, size_t declarationCount) {
  IoCollector inputs(stage, true);
  IoCollector outputs(stage, false);
  for (const Decl* parameter : function.children) inputs.add(*parameter, parameter->attributes);
  if (function.typeExpr && stage != Stage::Compute) outputs.add(function, function.returnAttributes);
  EntryPoint entry{.name = function.name,
                   .stage = stage,
                   .function = &function,
                   .inputs = inputs.take(),
                   .outputs = outputs.take(),
                   .uses = reachableFrom(function, declarationCount)};
  entry.bindings = bindingsAmong(entry.uses);
  checkStage(entry);
  return entry;
}

}  // namespace

bool fitsBuiltin(std::string_view builtin, const Type* type) {
  if (builtin == "clip_distances") return type->is(TypeKind::Array) && type->element->is(TypeKind::F32);
  if (builtin == "position") return type == vectorType(scalarType(TypeKind::F32), 4);
  if (builtin == "front_facing") return type->is(TypeKind::Bool);
  if (builtin == "frag_depth") return type->is(TypeKind::F32);
  const bool isTriple = hasWord("local_invocation_id global_invocation_id workgroup_id num_workgroups", builtin);
  return type == vectorType(scalarType(TypeKind::U32), isTriple ? 3 : 1);
}

std::vector<EntryPoint> findEntryPoints(std::span<Decl* const> declarations) {
  std::vector<EntryPoint> entries;
  for (const Decl* decl : declarations) {
    for (const Stage stage : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
      if (!decl->attribute(stageName(stage))) continue;
      if (!entries.empty() && entries.back().function == decl) fail(decl->nameRange, "'{}' has two stages", decl->name);
      if (entries.size() == kMaxEntryPoints) fail(decl->nameRange, "more than {} entry points", kMaxEntryPoints);
      entries.push_back(reflectEntryPoint(*decl, stage, declarations.size()));
    }
  }
  return entries;
}

std::vector<Binding> bindingsAmong(std::span<const Decl* const> declarations) {
  std::vector<Binding> bindings;
  for (const Decl* decl : declarations) {
    const Attribute* group = decl->attribute("group");
    if (group) bindings.push_back({group->number, decl->attribute("binding")->number, decl});
  }
  std::ranges::sort(bindings, {}, [](const Binding& b) { return std::tuple(b.group, b.binding, b.variable->index); });
  return bindings;
}

}  // namespace framescope::wgsl
