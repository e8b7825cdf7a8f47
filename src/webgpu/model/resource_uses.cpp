#include "frame/recorded.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {

namespace {

/// The depth and stencil attachment, if the draw tests against it.
ObjectId testedBy(const Model& model, const Event& event) {
  if (event.kind != EventKind::Draw || !event.pass || !model.findCreation(model.pipeline(event)) ||
      !canRejectFragments(model.pipelineOf(event).depthStencil()))
    return ObjectId::None;
  return model.resourceBehind(gpu::RenderPass(model.call(model.event(event.pass))).depthStencilAttachment().view());
}

}  // namespace

ResourceUses usesIn(const Model& model) {
  ResourceUses uses;
  ShaderUses shaders(model);
  const Calls& calls = model.stream().frame;
  for (uint32_t index = 0; index < calls.size(); ++index) {
    const Event* event = model.findEvent(calls[index].event);
    if (calls[index].op == Op::resolveQuerySet)
      uses.add(calls[index].arg(3).object(), {0, index, index, Use::QueryResolve, false, true});
    if (!event && calls[index].op != Op::writeBuffer && calls[index].op != Op::writeTexture) continue;
    for (const Access& access : event ? accessesOf(model, *event) : accessesOf(model, calls[index])) {
      if (access.use == Use::Binding) continue;
      uses.add(access.resource,
               {calls[index].event, index, event ? event->end : index, access.use, access.reads, access.writes});
    }
    if (!event || !event->isWork()) continue;
    if (const ObjectId depth = testedBy(model, *event); depth != ObjectId::None)
      uses.add(depth, {event->id, index, index, Use::DepthTest, true, false});
    for (const auto& bound : shaders.of(*event)) {
      const ShaderUsage& usage = bound.usage;
      const bool reads = model.findTexture(bound.resource) ? usage.sampled || usage.loaded : usage.fetched,
                 writes = usage.writes && usage.changes;
      if (bound.resource != ObjectId::None && (reads || writes))
        uses.add(bound.resource, {event->id, index, index, Use::Binding, reads, writes});
    }
  }
  // A capture has no mapping, but that is all that such a buffer is for.
  const auto end = static_cast<uint32_t>(calls.size());
  for (const auto& [id, buffer] : model.buffers()) {
    if (buffer.usage & buffer_usage::kMapRead && !uses.of(id).empty())
      uses.add(id, {0, end, end, Use::Read, true, false});
  }
  return uses;
}

ResourceUses OpenCapture::resourceUses() const { return usesIn(model_); }

Bytes Model::uploadedBytes(const Buffer& buffer, Moment moment) const {
  Bytes bytes(buffer.size / 4 * 4);
  for (const Call* step : contents(buffer.id))
    putBlob(bytes, gpu::BufferRegion(step->arg(0)).offset(), step->arg(1).blob());
  for (const Call& call : std::span(stream().frame).first(moment.calls(*this))) {
    if (call.op == Op::writeBuffer && call.arg(0) == buffer.id) putBlob(bytes, call.arg(1).u64(), call.arg(2).blob());
  }
  return bytes;
}

}  // namespace framescope::webgpu
