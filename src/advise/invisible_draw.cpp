#include "advise/invisible_draw.hpp"

#include <algorithm>
#include <cmath>

#include "base/units.hpp"

namespace framescope::advise {
namespace {

using frame::Gate;
using frame::Mesh;

/// Why one primitive covers no sample. The planes come first, in the order of marginsOf.
enum class Loss : uint8_t { Left, Right, Below, Above, Near, Far, Behind, Beside, NotFinite, Collapsed, Tiny };
constexpr size_t kPlanes = 6;

struct LossWords {
  const char* word;
  const char* text;
  const char* cure;
};

constexpr const char* kMoved = "Look at the transform and the camera";
constexpr LossWords kLossWords[] = {
    {"off-screen", "to the left of the view", kMoved},
    {"off-screen", "to the right of the view", kMoved},
    {"off-screen", "below the view", kMoved},
    {"off-screen", "above the view", kMoved},
    {"off-screen", "nearer than the near plane",
     "Look at the projection, and at whether it was made for this API's range of z"},
    {"off-screen", "beyond the far plane", "Look at the projection's far plane, and at the transform"},
    {"behind-camera", "behind the camera, since w is not above 0",
     "Look at the sign of z in the transform, and at which way the camera faces"},
    {"off-screen", "beside the view", kMoved},
    {"degenerate", "at positions that are NaN or infinite",
     "`framescope debug` with --vertex finds the line that makes them"},
    {"degenerate", "flat, with no area on the screen",
     "Look for a matrix or a scale of zeros, an empty buffer, or a wrong stride or index"},
    {"degenerate", "so small or thin that they cover no sample", "Look at the scale"}};

std::array<double, kPlanes> marginsOf(const shader::Record& position, float nearest) {
  const double x = position[0], y = position[1], z = position[2], w = position[3];
  return {w + x, w - x, w + y, w - y, z - nearest * w, w - z};
}

Loss lossOf(const Mesh& mesh, const std::vector<uint32_t>& corners) {
  const auto all = [&](const auto& holds) {
    return std::ranges::all_of(corners, [&](uint32_t each) { return holds(mesh.at(each)); });
  };
  const shader::Record &a = mesh.at(corners[0]), &b = mesh.at(corners[corners.size() / 2]),
                       &c = mesh.at(corners.back());
  if (!all([](const shader::Record& each) { return std::isfinite(double{each[0]} + each[1] + each[2] + each[3]); }))
    return Loss::NotFinite;
  if (corners.size() > 1 ? a == b && b == c : a == shader::Record{}) return Loss::Collapsed;
  if (all([](const shader::Record& each) { return each[3] <= 0; })) return Loss::Behind;
  for (size_t plane = 0; plane < kPlanes; ++plane) {
    if (all([&](const shader::Record& each) { return marginsOf(each, mesh.nearest)[plane] < 0; }))
      return static_cast<Loss>(plane);
  }
  const auto minor = [&](size_t one, size_t other) { return double{b[one]} * c[other] - double{b[other]} * c[one]; };
  if (corners.size() == 3 && a[0] * minor(1, 3) - a[1] * minor(0, 3) + a[3] * minor(0, 1) == 0) return Loss::Collapsed;
  return all([&](const shader::Record& each) { return std::ranges::min(marginsOf(each, mesh.nearest)) < 0; })
             ? Loss::Beside
             : Loss::Tiny;
}

/// Such as "`u.view`, `u.model`".
std::string matricesIn(const shader::outline::Program& program) {
  constexpr size_t kMostNames = 6;
  using shader::outline::Expr;
  std::vector<std::string> names;
  for (const shader::outline::Function* function : program.functions) {
    walkExpressions(function->body, [&](const Expr& expr) {
      if (expr.type.columns < 2 || !expr.root() || expr.root()->storage != shader::outline::Variable::Storage::Uniform)
        return;
      std::string name = fmt::format("`{}`", expr.range.of(program.text));
      std::erase(name, ' ');
      if (names.size() < kMostNames && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    });
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Invisibility whyNoSample(const Mesh& mesh, const frame::RasterFacts& facts,
                         const shader::outline::Program* vertexShader) {
  const std::vector<std::vector<uint32_t>> primitives = primitivesOf(mesh);
  if (primitives.empty()) {
    return {"empty",
            fmt::format("It has nothing to draw: {}, in {}.", counted(mesh.count, "vertex"),
                        counted(mesh.instances, "instance")),
            {facts.ofGate[0] + ". Look at its arguments or, if it is indirect, at the buffer that holds them."}};
  }
  if (!facts.lostViewport.empty())
    return {"off-screen", "Its viewport has nothing of the target.", {facts.lostViewport + "."}};
  std::map<Loss, std::vector<uint32_t>> firstCorners;
  for (const std::vector<uint32_t>& corners : primitives) firstCorners[lossOf(mesh, corners)].push_back(corners[0]);
  const auto& [loss, lost] =
      *std::ranges::max_element(firstCorners, {}, [](const auto& each) { return each.second.size(); });
  const LossWords& words = kLossWords[static_cast<size_t>(loss)];
  const std::string matrices = vertexShader ? matricesIn(*vertexShader) : "";
  Invisibility why{
      words.word,
      fmt::format(
          "{} primitives are {}.",
          lost.size() == primitives.size() ? "Its" : fmt::format("{} of its {}", lost.size(), primitives.size()),
          words.text),
      {fmt::format(
           "Vertex {} is at ({:.4g}) in clip space, where x and y must lie between -w and w, and z between {} and w.",
           lost[0], fmt::join(mesh.at(lost[0]), ", "), mesh.nearest < 0 ? "-w" : "0"),
       fmt::format("{}.{}", words.cure, matrices.empty() ? "" : " The vertex shader uses " + matrices + ".")}};
  if (mesh.indices.size() < mesh.count * mesh.instances)
    why.evidence.push_back(fmt::format("Only the first {} were looked at.", counted(mesh.indices.size(), "vertex")));
  return why;
}

}  // namespace

std::vector<std::vector<uint32_t>> primitivesOf(const Mesh& mesh) {
  using enum Mesh::Topology;
  const uint32_t corners = mesh.topology == Points ? 1 : mesh.topology <= LineStrip ? 2 : 3;
  const bool isList = mesh.topology == Lines || mesh.topology == Triangles;
  std::vector<std::vector<uint32_t>> primitives;
  for (uint32_t vertex = 0, start = 0; vertex < mesh.indices.size(); ++vertex) {
    if (vertex % mesh.count == 0) start = vertex;
    if (mesh.indices[vertex] == Mesh::kNoVertex) start = vertex + 1;
    const uint32_t run = vertex + 1 - start;
    if (run < corners || (isList && run % corners != 0)) continue;
    std::vector<uint32_t>& made = primitives.emplace_back();
    for (uint32_t corner = vertex + 1 - corners; corner <= vertex; ++corner) made.push_back(corner);
    if (mesh.topology == TriangleFan) made[0] = start;
  }
  return primitives;
}

std::string_view wordFor(Gate gate) {
  constexpr std::string_view kWords[] = {"off-screen", "back-facing",  "scissored",
                                         "discarded",  "stencil-test", "depth-test"};
  return kWords[static_cast<size_t>(gate)];
}

std::optional<Invisibility> whyInvisible(const Mesh& mesh, const frame::RasterFacts& facts, std::optional<Gate> closed,
                                         const shader::outline::Program* vertexShader) {
  if (closed == Gate::Geometry) return whyNoSample(mesh, facts, vertexShader);
  if (!closed && facts.masking.empty()) return std::nullopt;
  if (!closed) {
    const std::string_view other = facts.writesMemory           ? "a buffer or texture"
                                   : facts.writesDepthOrStencil ? "depth or stencil"
                                                                : "";
    const std::string purpose = fmt::format(" It is set to write {}, which may be all that it is for.", other);
    return Invisibility{
        "masked", "It has fragments, but may write no colour.", {facts.masking + "." + (other.empty() ? "" : purpose)}};
  }
  constexpr std::pair<const char*, const char*> kWhy[] = {
      {"", ""},
      {"All its triangles that are in view are culled, by the way that they face.",
       "Reverse the order of their vertices, or the front face. A transform that mirrors also turns them round."},
      {"All its fragments are outside the scissor.",
       "A scissor lasts until it is set again, so an earlier draw may have left it."},
      {"Its fragment shader discards every fragment.", "`framescope debug` with --pixel shows the way to the discard."},
      {"Every fragment that is left fails the stencil test.", "Look at what the stencil holds before this draw."},
      {"Every fragment that is left fails the depth test.",
       "Something that was drawn earlier is in front of it, or the depth was cleared to the wrong end."}};
  const auto index = static_cast<size_t>(*closed);
  Invisibility why{std::string(wordFor(*closed)), kWhy[index].first, {kWhy[index].second}};
  if (!facts.ofGate.at(index).empty()) why.evidence.insert(why.evidence.begin(), facts.ofGate.at(index) + ".");
  return why;
}

}  // namespace framescope::advise
