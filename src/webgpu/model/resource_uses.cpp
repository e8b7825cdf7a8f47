#include "frame/recorded.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {

ResourceUses usesIn(const Model& model) {
  ResourceUses uses;
  ShaderUses shaders(model);
  const Calls& calls = model.stream().frame;
  for (uint32_t index = 0; index < calls.size(); ++index) {
    const Event* event = model.findEvent(calls[index].event);
    if (!event && calls[index].op != Op::writeBuffer && calls[index].op != Op::writeTexture) continue;
    for (const Access& access : event ? accessesOf(model, *event) : accessesOf(model, calls[index])) {
      if (access.use == Use::Binding) continue;
      uses.add(access.resource,
               {calls[index].event, index, event ? event->end : index, access.use, access.reads, access.writes});
    }
    if (!event || !event->isWork()) continue;
    for (const BindingUse& bound : shaders.of(*event)) {
      const bool onlyStores = bound.usage.storage && bound.usage.writes && !bound.usage.loaded;
      if (bound.resource != ObjectId::None)
        uses.add(bound.resource, {event->id, index, index, Use::Binding, !onlyStores, bound.usage.writes});
    }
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
