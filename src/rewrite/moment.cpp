#include "rewrite/moment.hpp"

#include "frame/find_resource.hpp"
#include "rewrite/cut.hpp"

namespace framescope::rewrite {

uint32_t Moment::calls(const frame::Model& model) const {
  if (!event) return model.stream().frame.size();
  const frame::Event& at = model.event(event);
  return before ? at.call : at.kind == frame::EventKind::Pass ? at.end : at.end + 1;
}

CallStream Moment::streamFor(const frame::Model& model, ObjectId resource) const {
  CallStream part = !event ? model.stream() : before ? cutBefore(model, event) : cutAfter(model, event);
  checkContentsKnown(model, part, resource);
  return part;
}

}  // namespace framescope::rewrite
