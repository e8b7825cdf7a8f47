#include "frame/buffer_shape.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "frame/texels.hpp"
#include "wgsl/module.hpp"
#include "wgsl/types.hpp"

namespace framescope::frame {
namespace {

using wgsl::TypeKind;

/// Walks a WGSL type over the bytes from `from` to `end`.
struct TypeWalker {
  uint64_t from;
  uint64_t end;
  const BufferShape::Visit& visit;

  bool walk(const wgsl::Type& type, const std::string& name, uint64_t offset) const {
    if (type.is(TypeKind::Struct)) {
      return std::ranges::all_of(type.members, [&](const wgsl::Member& member) {
        return walk(*member.type, fmt::format("{}.{}", name, member.name), offset + member.offset);
      });
    }
    if (type.is(TypeKind::Array) || type.is(TypeKind::Matrix)) {
      const uint64_t stride = type.stride();
      for (uint64_t index = from > offset ? (from - offset) / stride : 0; type.count == 0 || index < type.count;
           ++index) {
        if (!walk(*type.element, fmt::format("{}[{}]", name, index), offset + index * stride)) return false;
      }
      return true;
    }
    const wgsl::Type& scalar = type.element ? *type.element : type;
    const ChannelType kind = scalar.isFloat()           ? ChannelType::Float
                             : scalar.is(TypeKind::I32) ? ChannelType::Sint
                                                        : ChannelType::Uint;
    const Field field{name, offset, kind, scalar.is(TypeKind::F16) ? 2U : 4U, type.width()};
    return field.end() <= end && (offset < from || visit(field));
  }
};

BufferShape shapeOfVariable(std::shared_ptr<const wgsl::Module> module, const wgsl::Decl& variable, std::string name,
                            uint64_t offset, uint64_t end) {
  const wgsl::Type* type = variable.type;
  // The module owns the type.
  return {wgsl::typeName(type),
          [module = std::move(module), type, name = std::move(name), offset, end](uint64_t from, const auto& visit) {
            TypeWalker{from, end, visit}.walk(*type, name, offset);
          }};
}

std::optional<BufferShape> shapeInShader(const Model& model, const Event& event, const Binding& bound) {
  constexpr std::pair<const char*, wgsl::Stage> kStages[] = {
      {"compute", wgsl::Stage::Compute}, {"vertex", wgsl::Stage::Vertex}, {"fragment", wgsl::Stage::Fragment}};
  for (const auto& [key, kind] : kStages) {
    const Value& stage = model.descriptor(model.pipeline(event))[key];
    if (stage.isNull()) continue;
    const auto module =
        std::make_shared<const wgsl::Module>(std::string(model.descriptor(stage["module"].object())["code"].text()));
    const wgsl::EntryPoint* entry = module->findEntryPoint(kind, stage["entryPoint"].text());
    if (!entry) continue;
    for (const auto& [group, binding, variable] : entry->bindings) {
      if (group != bound.group || binding != bound.binding || !variable->type->hostShareable) continue;
      return shapeOfVariable(module, *variable, std::string(variable->name), bound.offset, bound.offset + bound.size);
    }
  }
  return std::nullopt;
}

/// From a vertex or index format, such as "snorm16x4". The packed ones come out as one u32.
Field fieldOfFormat(std::string_view format, std::string name, uint64_t offset) {
  Field field{std::move(name), offset};
  const size_t digits = format.find_first_of("136");
  if (format.find("10-") != std::string_view::npos) return field;
  const bool normalised = format.find("norm") != std::string_view::npos;
  if (format.starts_with('f')) field.type = ChannelType::Float;
  if (format.starts_with('s')) field.type = normalised ? ChannelType::Snorm : ChannelType::Sint;
  if (format.starts_with("unorm")) field.type = ChannelType::Unorm;
  const size_t cross = std::min(format.find('x'), format.size());
  field.componentBytes = digits >= cross ? 1 : format[digits] == '1' ? 2 : 4;
  if (cross + 1 < format.size()) field.components = std::clamp(format[cross + 1] - '0', 1, 4);
  return field;
}

/// The same fields again every `stride` bytes, or only once for a stride of 0.
BufferShape shapeOfRecords(std::string description, std::vector<Field> fields, uint64_t stride, uint64_t start,
                           uint64_t end) {
  std::ranges::sort(fields, {}, &Field::offset);
  return {std::move(description), [=](uint64_t from, const auto& visit) {
            for (uint64_t index = stride && from > start ? (from - start) / stride : 0; !fields.empty(); ++index) {
              for (Field field : fields) {
                field.name = fmt::format("[{}]{}", index, field.name);
                field.offset += start + index * stride;
                if (field.end() > end || (field.offset >= from && !visit(field))) return;
              }
              if (stride == 0) return;
            }
          }};
}

std::optional<BufferShape> shapeAsInput(const Model& model, const Event& event, const Buffer& buffer) {
  for (const uint32_t index : event.state) {
    const Call& set = model.stream().frame[index];
    if (set.op == Op::setIndexBuffer && set.arg(0) == buffer.id && isIndexedDraw(model.call(event).op)) {
      const Field field = fieldOfFormat(set.arg(1).text(), "", 0);
      return shapeOfRecords(fmt::format("{} indices", set.arg(1).text()), {field}, field.componentBytes,
                            set.arg(2).u64(), buffer.size);
    }
    if (set.op != Op::setVertexBuffer || set.arg(1) != buffer.id) continue;
    const Value& layout = model.descriptor(model.pipeline(event))["vertex"]["buffers"][set.arg(0).u32()];
    std::vector<Field> fields;
    for (const Value& attribute : layout["attributes"].elements()) {
      fields.push_back(fieldOfFormat(attribute["format"].text(),
                                     fmt::format(".location{}", attribute["shaderLocation"].u32()),
                                     attribute["offset"].u64()));
    }
    const uint64_t stride = layout["arrayStride"].u64();
    if (!fields.empty())
      return shapeOfRecords(fmt::format("vertices of {} bytes", stride), fields, stride, set.arg(2).u64(), buffer.size);
  }
  return std::nullopt;
}

std::optional<BufferShape> shapeAt(const Model& model, const Event& event, const Buffer& buffer) {
  if (!event.isWork()) return std::nullopt;
  std::optional<BufferShape> shape = shapeAsInput(model, event, buffer);
  for (const Binding& bound : model.bindings(event)) {
    if (!shape && bound.resource == buffer.id) shape = shapeInShader(model, event, bound);
  }
  if (shape) shape->description += fmt::format(", as bound at event {}", event.id);
  return shape;
}

}  // namespace

std::vector<double> Field::decode(const uint8_t* bytes) const {
  const TextureFormat format{.blockBytes = componentBytes, .channels = 1, .type = type};
  std::vector<double> values(components);
  for (uint32_t index = 0; index < components; ++index)
    values[index] = decodeTexel(format, {}, bytes + index * componentBytes)[0];
  return values;
}

BufferShape shapeOfType(const Buffer& buffer, const std::string& type) {
  const auto module = std::make_shared<const wgsl::Module>(
      fmt::format("enable f16; @group(0) @binding(0) var<storage> elements: array<{}>;", type));
  if (!module->valid() || module->bindings().size() != 1) {
    throw inputError("'{}' is not a WGSL type that a buffer can hold. Try f32, u32, vec4f or mat4x4f", type);
  }
  return shapeOfVariable(module, *module->bindings()[0].variable, "", 0, buffer.size);
}

BufferShape shapeAsBound(const Model& model, const Buffer& buffer, EventId event) {
  if (auto shape = event ? shapeAt(model, model.event(event), buffer) : std::nullopt) return *shape;
  for (const Event& each : model.events()) {
    if (auto shape = shapeAt(model, each, buffer)) return *shape;
  }
  return shapeOfType(buffer, "u32");
}

}  // namespace framescope::frame
