// What a buffer's bytes mean: by a type, by the attributes that point into it, or by a uniform block.
#include "base/error.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/model/open_capture.hpp"

namespace framescope::webgl {
namespace {

/// `fields` make one record, and lie within `stride` bytes of the first.
BufferShape recordsOf(const Buffer& buffer, std::vector<Field> fields, uint64_t stride, std::string description,
                      std::string use = "") {
  std::ranges::stable_sort(fields, {}, &Field::offset);
  BufferShape shape{std::move(description), std::move(use), (buffer.size / stride + 1) * fields.size()};
  for (const Field& field : fields) shape.columns.push_back(field.name.empty() ? "value" : field.name);
  shape.field = [fields, stride](uint64_t index) {
    Field field = fields[index % fields.size()];
    field.name = fmt::format("[{}]{}{}", index / fields.size(), field.name.empty() ? "" : ".", field.name);
    field.offset += index / fields.size() * stride;
    return field;
  };
  shape.dropFieldsPast(buffer.size);
  return shape;
}

Field fieldOf(const UsedAttribute& used) {
  const Attribute& array = *used.array;
  if (array.isPacked()) return {used.name, array.offset};
  const bool isSigned = array.type == GL_BYTE || array.type == GL_SHORT || array.type == GL_INT;
  const ChannelType integer = array.normalised ? (isSigned ? ChannelType::Snorm : ChannelType::Unorm)
                              : isSigned       ? ChannelType::Sint
                                               : ChannelType::Uint;
  return {used.name, array.offset, array.type >= GL_FLOAT ? ChannelType::Float : integer, array.componentBytes(),
          array.size};
}

void addVertexShapes(const State& state, const Call& call, const Buffer& buffer, const std::string& where,
                     std::vector<BufferShape>& shapes) {
  std::vector<UsedAttribute> used = usedAttributes(state, call.self);
  std::erase_if(used, [&](const UsedAttribute& each) { return !each.array || each.array->buffer != buffer.id; });
  std::ranges::stable_sort(used, {}, [](const UsedAttribute& each) { return each.array->offset; });
  // Those that are interleaved make one record. Each has a shape, since the viewer asks by its location.
  for (const UsedAttribute& each : used) {
    std::vector<Field> fields;
    for (const UsedAttribute& other : used) {
      const uint64_t apart =
          std::max(each.array->offset, other.array->offset) - std::min(each.array->offset, other.array->offset);
      const bool fits = fields.empty() || other.array->offset < fields[0].offset + each.array->step();
      if (other.array->step() == each.array->step() && apart < each.array->step() && fits)
        fields.push_back(fieldOf(other));
    }
    shapes.push_back(
        recordsOf(buffer, fields, each.array->step(), "vertices" + where, fmt::format("vertices {}", each.location)));
  }
}

BufferShape blockShape(const Buffer& buffer, const Value& block, uint64_t start, const std::string& where,
                       uint32_t index) {
  constexpr size_t kMostFields = 1 << 16;
  std::vector<Field> fields;
  for (const Value& member : block["members"].elements()) {
    const ValueType& type = ValueType::of(member["type"].u32());
    const std::string_view name = member["name"].text();
    const ChannelType channel = type.scalar == GL_FLOAT ? ChannelType::Float
                                : type.scalar == GL_INT ? ChannelType::Sint
                                                        : ChannelType::Uint;
    for (uint64_t at = 0; at < member["size"].u64() * type.columns && fields.size() < kMostFields; ++at) {
      const uint64_t element = at / type.columns, column = at % type.columns;
      std::string text =
          name.ends_with(']') ? fmt::format("{}[{}]", name.substr(0, name.rfind('[')), element) : std::string(name);
      if (type.columns > 1) text += fmt::format("[{}]", column);
      fields.push_back({text,
                        start + countIn(member["offset"]) + element * countIn(member["arrayStride"]) +
                            column * countIn(member["matrixStride"]),
                        channel, 4, type.rows});
    }
  }
  std::ranges::stable_sort(fields, {}, &Field::offset);
  BufferShape shape{fmt::format("{}{}", block["name"].text(), where), fmt::format("binding 1.{}", index), fields.size(),
                    [fields](uint64_t at) { return fields[at]; }};
  shape.dropFieldsPast(buffer.size);
  return shape;
}

}  // namespace

BufferShape OpenCapture::shapeOfType(const Buffer& buffer, const std::string& type) const {
  using Base = glsl::Type::Base;
  const std::optional<glsl::Type> named = glsl::Type::named(type);
  if (!named || !named->isNumeric())
    throw inputError("'{}' is no type that a buffer can hold. Try float, vec3, uvec4 or mat4", type);
  const ChannelType channel = named->base == Base::Float ? ChannelType::Float
                              : named->base == Base::Int ? ChannelType::Sint
                                                         : ChannelType::Uint;
  std::vector<Field> fields;
  for (uint64_t column = 0; column < named->columns; ++column)
    fields.push_back(
        {named->isMatrix() ? fmt::format("column{}", column) : "", 4 * column * named->rows, channel, 4, named->rows});
  return recordsOf(buffer, fields, uint64_t{4} * named->scalars(), type + "[]");
}

std::vector<BufferShape> OpenCapture::shapesAt(const Buffer& buffer, const Event& event) const {
  std::vector<BufferShape> shapes;
  if (!event.isWork()) return shapes;
  const Call& call = model_.call(event);
  const std::string where = fmt::format(", as bound at event {}", event.id);
  model_.withState(event.call, [&](const State& state) {
    addVertexShapes(state, call, buffer, where, shapes);
    const DrawArguments draw = DrawArguments::of(call);
    if (draw.indexType && state.buffer(call.self, GL_ELEMENT_ARRAY_BUFFER) == buffer.id)
      shapes.push_back(recordsOf(buffer, {{"", 0, ChannelType::Uint, draw.indexBytes()}}, draw.indexBytes(),
                                 enumName(draw.indexType) + " indices" + where, "indices"));
    const Program* program = state.findProgram(call.self);
    if (!program) return;
    for (const Value& block : (*program)["blocks"].elements()) {
      const uint32_t index = program->blockBindings.find(block["name"].text())->second;
      const Call& bind = state.settings(call.self)[{Op::glBindBufferBase, index}];
      if (bind.arg(2).object() == buffer.id)
        shapes.push_back(blockShape(buffer, block, countIn(bind.arg(3)), where, index));
    }
  });
  return shapes;
}

BufferShape OpenCapture::shapeAsBound(const Buffer& buffer, EventId event) const {
  std::vector<EventId> candidates{event};
  for (const ResourceUse& use : model_.uses().of(buffer.id)) candidates.push_back(use.reads ? use.event : 0);
  for (const EventId id : candidates) {
    std::vector<BufferShape> shapes = id ? shapesAt(buffer, model_.event(id)) : std::vector<BufferShape>{};
    if (!shapes.empty()) return std::move(shapes[0]);
  }
  return shapeOfType(buffer, "uint");
}

}  // namespace framescope::webgl
