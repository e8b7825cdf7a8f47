// What the shaders, vertex layouts and index formats make of a buffer.
#include <algorithm>

#include "base/error.hpp"
#include "shader/wgsl/module.hpp"
#include "shader/wgsl/vertex_format.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {
namespace {

using wgsl::TypeKind;

constexpr uint64_t kMostColumns = 16;

bool hasElements(const wgsl::Type& type) { return type.is(TypeKind::Array) || type.is(TypeKind::Matrix); }

/// Numbers the fields of a WGSL type. An array of no fixed length is taken to fill `room` bytes.
class FieldFinder {
 public:
  FieldFinder(const wgsl::Type& type, uint64_t room) : type_(type), room_(room) { count(type); }

  uint64_t countIn(const wgsl::Type& type) const { return counts_.at(&type); }

  Field find(uint64_t index, std::string name, uint64_t offset) const {
    const wgsl::Type* type = &type_;
    while (hasElements(*type) || type->is(TypeKind::Struct)) {
      if (hasElements(*type)) {
        const uint64_t each = countIn(*type->element);
        name += fmt::format("[{}]", index / each);
        offset += index / each * type->stride();
        index %= each;
        type = type->element;
        continue;
      }
      auto member = type->members.begin();
      for (; index >= countIn(*member->type); ++member) index -= countIn(*member->type);
      name += fmt::format(".{}", member->name);
      offset += member->offset;
      type = member->type;
    }
    const wgsl::Type& scalar = type->element ? *type->element : *type;
    const ChannelType kind = scalar.isFloat()           ? ChannelType::Float
                             : scalar.is(TypeKind::I32) ? ChannelType::Sint
                                                        : ChannelType::Uint;
    return {std::move(name), offset, kind, scalar.is(TypeKind::F16) ? 2U : 4U, type->width()};
  }

 private:
  uint64_t count(const wgsl::Type& type) {
    if (const auto known = counts_.find(&type); known != counts_.end()) return known->second;
    uint64_t total = type.is(TypeKind::Struct) ? 0 : 1;
    if (hasElements(type)) total = (type.count ? type.count : room_ / type.stride() + 1) * count(*type.element);
    for (const wgsl::Member& member : type.members) total += count(*member.type);
    return counts_[&type] = total;
  }

  const wgsl::Type& type_;
  uint64_t room_;
  std::map<const wgsl::Type*, uint64_t> counts_;
};

BufferShape shapeOfVariable(const std::shared_ptr<const wgsl::Module>& module, const wgsl::Type& type,
                            const std::string& name, uint64_t offset, uint64_t end) {
  const FieldFinder finder(type, end - std::min(offset, end));
  // The module owns the type.
  BufferShape shape{
      .description = wgsl::typeName(&type),
      .fieldCount = finder.countIn(type),
      .field = [module, finder, name, offset](uint64_t index) { return finder.find(index, name, offset); }};
  const wgsl::Type& inner = type.members.size() == 1 ? *type.members[0].type : type;
  if (inner.is(TypeKind::Array) && finder.countIn(*inner.element) <= kMostColumns) {
    for (uint64_t index = 0; index < finder.countIn(*inner.element); ++index) {
      const std::string whole = shape.field(index).name;
      shape.columns.push_back(whole.substr(whole.find(']') + 1));
    }
  }
  shape.dropFieldsPast(end);
  return shape;
}

/// Null where the pipeline has no such stage, or its shader cannot be read.
std::pair<std::shared_ptr<const wgsl::Module>, const wgsl::EntryPoint*> parsedStage(const Model& model,
                                                                                    const Event& event, Stage kind) {
  const auto stage = stageOf(model.pipelineOf(event), kind);
  if (!stage) return {};
  const auto module = std::make_shared<const wgsl::Module>(std::string(model.descriptor(stage.module()).code()));
  return {module, module->findEntryPoint(kind, stage.entryPoint())};
}

std::optional<BufferShape> shapeInShader(const Model& model, const Event& event, const Binding& bound) {
  for (const Stage kind : {Stage::Compute, Stage::Vertex, Stage::Fragment}) {
    const auto [module, entry] = parsedStage(model, event, kind);
    if (!entry) continue;
    for (const auto& [group, binding, variable] : entry->bindings) {
      if (group != bound.group || binding != bound.binding || !variable->type->hostShareable) continue;
      const uint64_t end = std::min(bound.offset + bound.size, model.buffer(bound.resource).size);
      BufferShape shape = shapeOfVariable(module, *variable->type, std::string(variable->name), bound.offset, end);
      shape.use = fmt::format("binding {}.{}", group, binding);
      return shape;
    }
  }
  return std::nullopt;
}

/// From a vertex or index format. The packed one comes out as one u32.
Field fieldOfFormat(std::string_view formatName, std::string name, uint64_t offset) {
  static const std::map<std::string_view, ChannelType> kTypes{{"uint", ChannelType::Uint},
                                                              {"sint", ChannelType::Sint},
                                                              {"unorm", ChannelType::Unorm},
                                                              {"snorm", ChannelType::Snorm},
                                                              {"float", ChannelType::Float}};
  const wgsl::VertexFormat format = wgsl::parseVertexFormat(formatName);
  if (format.bits % 8 != 0) return {std::move(name), offset};
  return {std::move(name), offset, kTypes.at(format.kind), format.bits / 8, format.components};
}

/// The same fields again every `stride` bytes, or only once for a stride of 0.
BufferShape shapeOfRecords(const std::vector<Field>& fields, uint64_t stride, uint64_t start, uint64_t end) {
  BufferShape shape{.fieldCount = fields.size() * (stride ? end / stride + 1 : 1), .field = [=](uint64_t index) {
                      Field field = fields[index % fields.size()];
                      field.name = fmt::format("[{}]{}", index / fields.size(), field.name);
                      field.offset += start + index / fields.size() * stride;
                      return field;
                    }};
  for (const Field& field : fields) shape.columns.push_back(field.name);
  shape.dropFieldsPast(end);
  return shape;
}

BufferShape shapeOfIndices(const Call& set, const Buffer& buffer) {
  const Field field = fieldOfFormat(set.arg(1).text(), "", 0);
  BufferShape shape = shapeOfRecords({field}, field.componentBytes, set.arg(2).u64(), buffer.size);
  shape.description = fmt::format("{} indices", set.arg(1).text());
  shape.use = "indices";
  return shape;
}

std::optional<BufferShape> shapeOfVertices(const Model& model, const Event& event, const Call& set,
                                           const Buffer& buffer) {
  const auto layout = model.pipelineOf(event).vertex().buffers()[set.arg(0).u32()];
  std::vector<Field> fields;
  for (const auto attribute : layout.attributes()) {
    const std::string name = fmt::format(".location{}", attribute.shaderLocation());
    fields.push_back(fieldOfFormat(attribute.format().text(), name, attribute.offset()));
  }
  if (fields.empty()) return std::nullopt;
  std::ranges::sort(fields, {}, &Field::offset);
  const uint64_t stride = layout.arrayStride();
  BufferShape shape = shapeOfRecords(fields, stride, set.arg(2).u64(), buffer.size);
  shape.description = fmt::format("vertices of {} bytes", stride);
  shape.use = fmt::format("vertices {}", set.arg(0).u32());
  if (const auto [module, entry] = parsedStage(model, event, Stage::Vertex); entry) {
    for (const wgsl::IoVariable& input : entry->inputs) {
      if (input.location)
        std::ranges::replace(shape.columns, fmt::format(".location{}", *input.location), std::string(input.name));
    }
  }
  return shape;
}

}  // namespace

BufferShape OpenCapture::shapeOfType(const Buffer& buffer, const std::string& type) const {
  const auto module = std::make_shared<const wgsl::Module>(
      fmt::format("enable f16; @group(0) @binding(0) var<storage> elements: array<{}>;", type));
  if (!module->valid() || module->bindings().size() != 1) {
    throw inputError("'{}' is not a WGSL type that a buffer can hold. Try f32, u32, vec4f or mat4x4f", type);
  }
  return shapeOfVariable(module, *module->bindings()[0].variable->type, "", 0, buffer.size);
}

std::vector<BufferShape> OpenCapture::shapesAt(const Buffer& buffer, const Event& event) const {
  std::vector<BufferShape> shapes;
  const auto add = [&](std::optional<BufferShape> shape) {
    if (shape) shapes.emplace_back(std::move(*shape)).description += fmt::format(", as bound at event {}", event.id);
  };
  for (const uint32_t index : event.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op == Op::setIndexBuffer && set.arg(0) == buffer.id && isIndexedDraw(model_.call(event).op))
      add(shapeOfIndices(set, buffer));
    if (set.op == Op::setVertexBuffer && set.arg(1) == buffer.id) add(shapeOfVertices(model_, event, set, buffer));
  }
  for (const Binding& bound : model_.bindings(event)) {
    if (bound.resource == buffer.id) add(shapeInShader(model_, event, bound));
  }
  return shapes;
}

BufferShape OpenCapture::shapeAsBound(const Buffer& buffer, EventId event) const {
  if (event) {
    if (const auto shapes = shapesAt(buffer, model_.event(event)); !shapes.empty()) return shapes[0];
  }
  for (const Event& each : model_.events()) {
    if (const auto shapes = shapesAt(buffer, each); !shapes.empty()) return shapes[0];
  }
  return shapeOfType(buffer, "u32");
}

}  // namespace framescope::webgpu
