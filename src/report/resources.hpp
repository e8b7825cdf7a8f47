#pragma once

#include "frame/open_capture.hpp"

namespace framescope::report {

/// Every buffer and texture, with how often the frame reads and writes it.
results::Resources resourcesResult(const frame::OpenCapture& capture, const frame::ResourceUses& uses);
/// The first `most` events that read the resource, and as many that write it.
results::ResourceUses usesResult(const frame::ResourceUses& uses, ObjectId resource, size_t most);
/// The source of each stage of a draw or dispatch.
results::Sources sourcesResult(const frame::Model& model, const frame::Event& event);

}  // namespace framescope::report
