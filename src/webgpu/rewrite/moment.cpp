#include "webgpu/rewrite/moment.hpp"

#include "base/error.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::webgpu {
namespace {

/// Throws if the capture does not know what the resource held once `part`, a cut of the frame, has run.
void checkContentsKnown(const Model& model, const CallStream& part, ObjectId resource) {
  const auto whole = resourcesUsed(model);
  const auto use = whole.find(resource);
  if (use == whole.end()) {
    throw inputError("the captured frames never use {}, so its contents were not kept", model.nameOfResource(resource));
  }
  const Buffer* buffer = model.findBuffer(resource);
  const bool startsUnknown = buffer ? (buffer->usage & buffer_usage::kMapRead) != 0
                                    : use->second.replacedFirst && model.contents(resource).empty();
  if (startsUnknown && !resourcesUsed(Model(part))[resource].written) {
    throw inputError("what {} held before the frame wrote it was not kept. Choose a later --event",
                     model.nameOfResource(resource));
  }
}

}  // namespace

uint32_t Moment::calls(const Model& model) const {
  if (!event) return model.stream().frame.size();
  const Event& at = model.event(event);
  return before ? at.call : at.kind == EventKind::Pass ? at.end : at.end + 1;
}

CallStream Moment::streamFor(const Model& model, ObjectId resource) const {
  CallStream part = !event ? model.stream() : before ? cutBefore(model, event) : cutAfter(model, event);
  checkContentsKnown(model, part, resource);
  return part;
}

}  // namespace framescope::webgpu
