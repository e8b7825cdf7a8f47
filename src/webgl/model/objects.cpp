#include "webgl/model/objects.hpp"

#include <charconv>

#include "base/error.hpp"
#include "frame/region.hpp"

namespace framescope::webgl {
namespace {

std::string_view withoutIndex(std::string_view name) {
  return name.ends_with(']') ? name.substr(0, name.rfind('[')) : name;
}

/// Engines name a shader in a macro, as Spector.js asks them to.
std::string nameInSource(std::string_view source) {
  constexpr std::string_view kMacro = "#define SHADER_NAME ";
  const size_t start = source.find(kMacro);
  std::string_view name = start == std::string_view::npos ? "" : source.substr(start + kMacro.size(), 200);
  name = name.substr(0, name.find_first_of("\r\n"));
  if (name.starts_with("fragment:")) name.remove_prefix(name.find(':') + 1);
  if (name.ends_with("-fragment")) name.remove_suffix(name.size() - name.rfind('-'));
  return std::string(name);
}

}  // namespace

void Surface::setLevels(Level level, uint32_t first, uint32_t end) {
  for (uint32_t index = first; index < std::min(end, kMostMipLevels); ++index) {
    for (uint32_t face = 0; face < (target == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face) levels[{index, face}] = level;
    const Extent before = level.size;
    level.size = levelSize(before, 1);
    if (target == GL_TEXTURE_3D) level.size.layers = std::max(1U, before.layers / 2);
    if (level.size == before) return;
  }
}

const Attachment* Framebuffer::find(Enum point) const {
  const Attachment* own = findIn(attachments, point);
  const bool mayBeShared = point == GL_DEPTH_ATTACHMENT || point == GL_STENCIL_ATTACHMENT;
  return own || !mayBeShared ? own : findIn(attachments, GL_DEPTH_STENCIL_ATTACHMENT);
}

Call Uniform::setter(ObjectId context) const {
  const bool isMatrix = type->columns > 1;
  const std::string_view letters = type->scalar == GL_FLOAT ? "f" : type->scalar == GL_UNSIGNED_INT ? "ui" : "i";
  const std::string method = isMatrix ? fmt::format("gl.uniformMatrix{}fv", type->name.substr(3))
                                      : fmt::format("gl.uniform{}{}v", type->rows, letters);
  Array list;
  for (const double value : values) list.push_back(storable(value));
  Call call{capture::opNamed(method).value_or(Op::glUniform1fv), context, {name}};
  if (isMatrix) call.args.emplace_back(false);
  call.args.emplace_back(std::move(list));
  return call;
}

Program Program::from(ObjectId context, const Value& descriptor) {
  constexpr uint64_t kMostValues = 1 << 18;
  Program program{{context, std::string(descriptor["label"].text())}, std::make_shared<Value>(descriptor)};
  if (program.label.empty()) program.label = nameInSource(program.source(Stage::Fragment));
  uint64_t count = 0;
  for (const Value& each : descriptor["uniforms"].elements()) {
    const ValueType& type = ValueType::of(each["type"].u32());
    const uint64_t size = uint64_t{each["size"].u32()} * type.components();
    if ((count += size) > kMostValues) throw inputError("the capture is damaged: a program has too many uniforms");
    program.uniforms.push_back({std::string(each["name"].text()), &type, std::vector<double>(size)});
  }
  for (const Value& each : descriptor["values"].elements()) program.set({Op::glUniform1fv, context, each.elements()});
  for (const Value& block : descriptor["blocks"].elements())
    program.blockBindings[std::string(block["name"].text())] = 0;
  return program;
}

void Program::edit(std::string_view key, Value value) {
  auto changed = std::make_shared<Value>(*descriptor);
  changed->at(key) = std::move(value);
  descriptor = std::move(changed);
}

bool Program::set(const Call& call) {
  const std::string_view name = call.arg(0).text(), stem = withoutIndex(name);
  const auto uniform = std::ranges::find(uniforms, stem, [](const Uniform& each) { return withoutIndex(each.name); });
  if (uniform == uniforms.end()) return false;
  uint32_t element = 0;
  if (stem.size() < name.size()) std::from_chars(name.data() + stem.size() + 1, name.data() + name.size(), element);

  const ValueType& type = *uniform->type;
  const Array* list = call.args.back().getIf<Array>();
  const std::span<const Value> given = list ? std::span(*list) : std::span(call.args).subspan(1);
  const bool transposes = type.columns > 1 && call.args.size() == 3 && numberIn(call.arg(1)) != 0;
  bool changes = false;
  for (size_t index = 0; index < given.size(); ++index) {
    const size_t within = index % type.components();
    const size_t place = transposes ? within % type.columns * type.rows + within / type.columns : within;
    const size_t at = size_t{element} * type.components() + index - within + place;
    if (at >= uniform->values.size()) break;
    const double number = numberIn(given[index]), value = type.scalar == GL_BOOL ? (number != 0 ? 1 : 0) : number;
    // A value that was read back has been through a float.
    changes = changes || (type.scalar == GL_FLOAT ? static_cast<float>(uniform->values[at]) != static_cast<float>(value)
                                                  : uniform->values[at] != value);
    uniform->values[at] = value;
  }
  return changes;
}

}  // namespace framescope::webgl
