#include "webgpu/rewrite/moment.hpp"

#include "base/error.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::webgpu {
namespace {

/// Throws if the capture does not know what the resource held once `part`, a cut of the frame, has run.
void checkKnownAfter(const Model& model, const CallStream& part, ObjectId resource) {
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

void Model::checkContentsKnown(ObjectId resource, Moment moment) const { streamAt(*this, moment, resource); }

CallStream streamAt(const Model& model, Moment moment, ObjectId resource) {
  const auto [event, before] = moment;
  CallStream part = !event ? model.stream() : before ? cutBefore(model, event) : cutAfter(model, event);
  checkKnownAfter(model, part, resource);
  return part;
}

}  // namespace framescope::webgpu
