#include "webgl/replay/mesh_readout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "shader/glsl/debug_forms.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

constexpr uint32_t kLongestSide = 2048;
/// ANGLE gives at least so many everywhere.
constexpr uint32_t kAttributeLocations = 16;

DrawArguments singleDraw(const Call& draw) {
  DrawArguments arguments = DrawArguments::of(draw);
  if (nameOf(draw.op).starts_with("gl.multi")) throw inputError("the vertices of a multi-draw cannot be followed");
  return arguments;
}

Call pointsOf(const Call& draw, uint32_t skipped, uint32_t count, uint32_t instances) {
  const DrawArguments arguments = singleDraw(draw);
  const uint32_t start = arguments.parts[0].start + skipped * (arguments.indexType ? arguments.indexBytes() : 1);
  const bool isInstanced = nameOf(draw.op).find("Instanced") != std::string_view::npos;
  Call points{
      draw.op == Op::glDrawRangeElements ? Op::glDrawElements : draw.op, draw.self,
      arguments.indexType ? Array{GL_POINTS, count, arguments.indexType, start} : Array{GL_POINTS, start, count}};
  if (isInstanced) points.args.emplace_back(instances);
  return points;
}

Mesh::Topology topologyOf(Enum mode) {
  using enum Mesh::Topology;
  constexpr Mesh::Topology kOfMode[] = {Points, Lines, LineStrip, LineStrip, Triangles, TriangleStrip, TriangleFan};
  return kOfMode[std::min<Enum>(mode, GL_TRIANGLE_FAN)];
}

/// Of one instance's first vertices.
std::vector<int64_t> indicesOf(const DrawArguments& arguments, ByteView buffer, bool restarts) {
  const DrawArguments::Part& part = arguments.parts[0];
  const size_t bytes = arguments.indexBytes();
  std::vector<int64_t> indices;
  for (size_t at = 0; at < std::min(part.count, Mesh::kMostVertices); ++at) {
    uint32_t index = arguments.indexType ? 0 : part.start + static_cast<uint32_t>(at);
    if (arguments.indexType && part.start + (at + 1) * bytes <= buffer.size())
      std::memcpy(&index, &buffer[part.start + at * bytes], bytes);
    const bool isRestart = restarts && arguments.indexType && index == (uint64_t{1} << (8 * bytes)) - 1;
    indices.push_back(isRestart ? Mesh::kNoVertex : int64_t{index});
  }
  return indices;
}

/// An attribute that the shader never reads still holds the location that its `layout` names.
std::vector<uint32_t> freeLocations(const Writer& out, const glsl::Module& module) {
  std::vector<uint32_t> free(kAttributeLocations);
  std::iota(free.begin(), free.end(), 0);
  for (const UsedAttribute& used : usedAttributes(out.state(), out.context)) std::erase(free, used.location);
  for (const glsl::Stmt* global : module.globals()) {
    for (const auto& [variable, initialiser] : global->declared) {
      for (uint32_t column = 0; variable->location && column < variable->type.columns; ++column)
        std::erase(free, variable->location.value_or(0) + column);
    }
  }
  return free;
}

/// Gives the program in use a float attribute, whose elements are `first`, `first + step` and so on.
void addCountingAttribute(Writer& out, Program& program, const std::string& name, uint32_t location, int64_t count,
                          int64_t first, int64_t step) {
  Array attributes(program["attributes"].elements().begin(), program["attributes"].elements().end());
  attributes.emplace_back(Dict{{"name", name}, {"type", GL_FLOAT}, {"location", location}});
  program.edit("attributes", std::move(attributes));
  std::vector<float> numbers(count);
  for (int64_t index = 0; index < count; ++index) numbers[index] = static_cast<float>(first + index * step);
  const ByteView bytes = bytesOf(numbers);
  const BufferObject buffer{
      .target = GL_ARRAY_BUFFER, .size = bytes.size(), .contents = Blob(Bytes(bytes.begin(), bytes.end()))};
  out.gl(Op::glBindBuffer, {GL_ARRAY_BUFFER, out.define(&State::buffers, buffer)});
  out.gl(Op::glVertexAttribPointer, {location, 1, GL_FLOAT, false, 0, 0});
  out.gl(Op::glEnableVertexAttribArray, {location});
}

}  // namespace

std::optional<Call> oneVertexOf(const Call& draw, uint32_t vertex, uint32_t instance) {
  const DrawArguments::Part part = singleDraw(draw).parts[0];
  return vertex < part.count && instance < part.instances ? std::optional(pointsOf(draw, vertex, 1, instance + 1))
                                                          : std::nullopt;
}

Mesh readMesh(Session& session, Writer out, const Call& draw, const glsl::Module& module, ByteView indexBuffer) {
  const DrawArguments arguments = singleDraw(draw);
  Mesh mesh{topologyOf(arguments.mode), arguments.parts[0].count, arguments.parts[0].instances, -1};
  const std::vector<int64_t> indices =
      indicesOf(arguments, indexBuffer, out.state().context(out.context).version() == 2);
  int64_t lowest = INT64_MAX, highest = -1;
  for (const int64_t index : indices) {
    if (index != Mesh::kNoVertex)
      std::tie(lowest, highest) = std::pair(std::min(lowest, index), std::max(highest, index));
  }
  const int64_t span = highest < 0 ? 1 : highest - lowest + 1, mostPixels = int64_t{kLongestSide} * kLongestSide;
  if (highest >= mostPixels)
    throw inputError("the draw uses vertex {}, and the limit for a mesh is {}", highest, mostPixels);
  const auto instances = static_cast<uint32_t>(
      std::min<uint64_t>({mesh.instances, Mesh::kMostVertices / std::max<size_t>(1, indices.size()),
                          static_cast<uint64_t>(mostPixels / span)}));
  const uint32_t side = std::bit_ceil(static_cast<uint32_t>(std::ceil(std::sqrt(span * instances))));
  const glsl::MeshForm form = meshForm(module, side);
  for (const shader::TracedValue& column : form.columns)
    mesh.columns.push_back({column.name, column.type.rows, mesh.columns.size() < form.outputs});
  if (highest < 0 || instances == 0) return mesh;

  const std::vector<uint32_t> free = freeLocations(out, module);
  if (free.size() < 2)
    throw inputError("the draw uses nearly all attributes, and following its vertices takes two more");
  const Tally tally = Tallies().of(out, Tallies::Kind::Vertices, 1, 0, side);
  out.asideUnfed([&] {
    const Sources sources{form.readout.source, form.readout.fragment};
    out.useSibling(sources, [&](Program& program) {
      addCountingAttribute(out, program, form.placeAttributes[0], free[0], highest + 1, -lowest, 1);
      // Without instancing it is read for each vertex, and is then always 0.
      addCountingAttribute(out, program, form.placeAttributes[1], free[1], instances > 1 ? instances : highest + 1, 0,
                           instances > 1 ? span : 0);
    });
    for (size_t index = 0; index < 2; ++index) {
      const uint32_t divisor = index == 1 && instances > 1 ? 1 : 0;
      if (out.state().findVertexArray(out.context)->attributes.at(free[index]).divisor != divisor)
        out.gl(Op::glVertexAttribDivisor, {free[index], divisor});
    }
    beginPoints(out, side);
    beginRecords(out, tally);
    for (uint32_t column = 0; column < form.readout.groups; ++column) {
      out.gl(Op::glUniform1f, {form.readout.groupUniform, column});
      out.repeat(pointsOf(draw, 0, static_cast<uint32_t>(indices.size()), instances));
      out.add(readImageStep(out.state(), tally.textures[0], wholeRegion(out.state().surface(tally.textures[0]), 0, 0)));
    }
  });
  const std::vector<Bytes> reads = session.prepare(out.take(), 4.0 * form.readout.groups).run();
  for (uint32_t instance = 0; instance < instances; ++instance) {
    for (const int64_t index : indices) {
      mesh.indices.push_back(index);
      const int64_t pixel = instance * span + std::max<int64_t>(index - lowest, 0);
      // Rows are read from the top.
      const size_t at = ((side - 1 - pixel / side) * side + pixel % side) * sizeof(shader::Record);
      for (const Bytes& read : reads) std::memcpy(&mesh.values.emplace_back(), &read.at(at), sizeof(shader::Record));
    }
  }
  return mesh;
}

}  // namespace framescope::webgl
