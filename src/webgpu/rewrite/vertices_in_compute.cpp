#include "webgpu/rewrite/vertices_in_compute.hpp"

#include <algorithm>

namespace framescope::webgpu {

VerticesInCompute::VerticesInCompute(const Model& model, const Event& draw, const std::vector<uint32_t>& arguments)
    : fetch_{.count = arguments[0],
             .instanceCount = arguments[1],
             .first = arguments[2],
             .firstInstance = arguments.back()} {
  const auto layouts = model.pipelineOf(draw).vertex().buffers();
  for (uint32_t slot = 0; slot < layouts.size(); ++slot) {
    const auto layout = layouts[slot];
    if (layout.attributes().size() == 0) continue;
    const uint32_t start = pack(model, model.stateCall(draw, Op::setVertexBuffer, slot), 1, "vertex");
    for (const auto attribute : layout.attributes()) {
      fetch_.attributes.push_back({attribute.shaderLocation(), std::string(attribute.format().text()),
                                   static_cast<uint32_t>(start + attribute.offset()),
                                   static_cast<uint32_t>(layout.arrayStride()), layout.stepMode() == "instance"});
    }
  }
  if (arguments.size() == 5) {
    const Call* set = model.stateCall(draw, Op::setIndexBuffer);
    const uint32_t start = pack(model, set, 0, "index");
    fetch_.indices = {start, set->arg(1) == "uint16" ? 2U : 4U,
                      model.pipelineOf(draw).primitive().topology().text().ends_with("strip")};
    fetch_.baseVertex = static_cast<int32_t>(arguments[3]);
  }
}

uint32_t VerticesInCompute::pack(const Model& model, const Call* set, size_t bufferArgument, std::string_view what) {
  if (!set || set->arg(bufferArgument).isNull()) throw inputError("the draw has no {} buffer", what);
  const Buffer& buffer = model.buffer(set->arg(bufferArgument).object());
  const uint64_t offset = std::min(set->arg(2).u64(), buffer.size);
  const uint64_t end = std::min((offset + set->arg(3).u64(buffer.size - offset) + 3) / 4 * 4, buffer.size / 4 * 4);
  const uint64_t start = std::min(offset / 4 * 4, end);
  packed_.push_back({buffer.id, start, end - start, packedBytes_});
  packedBytes_ += end - start + 4;
  if (packedBytes_ > UINT32_MAX) throw inputError("the draw's vertex buffers pass 4 GiB");
  return static_cast<uint32_t>(packed_.back().packedAt + offset % 4);
}

void VerticesInCompute::dispatch(Rerun& rerun, Shaders shaders, const wgsl::EntryPoint& entry, uint32_t binding,
                                 uint64_t count) const {
  constexpr uint32_t kMostGroups = 32768;
  shaders.stages = {shaders[Stage::Vertex]};
  shaders.stages[0].stage = shaders.extraStage = Stage::Compute;
  shaders.used.emplace();
  for (const wgsl::Binding& each : entry.bindings) shaders.used->emplace(each.group, each.binding);
  const ObjectId inputs = rerun.makeBuffer(packedBytes_ + 4, "storage");
  for (const Packed& part : packed_) rerun.copy(part.buffer, part.offset, inputs, part.packedAt, part.size);
  shaders.extras.push_back({binding, "read-only-storage", inputs});
  const gpu::Pipeline::New pipeline{.compute = {.constants = rerun.pipeline().vertex().constants()}};
  const auto groups = static_cast<uint32_t>((count + wgsl::kVertexWorkgroupSize - 1) / wgsl::kVertexWorkgroupSize);
  rerun.dispatch(rerun.program(shaders, pipeline), std::min(groups, kMostGroups),
                 (groups + kMostGroups - 1) / kMostGroups);
}

}  // namespace framescope::webgpu
