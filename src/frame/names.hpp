#pragma once

#include "capture/call.hpp"

// The stream's vocabulary is used on nearly every line of the later libraries, so it needs no prefix there.
namespace framescope {

using capture::Array;
using capture::Blob;
using capture::Call;
using capture::Calls;
using capture::CallStream;
using capture::Dict;
using capture::EventId;
using capture::ObjectId;
using capture::Op;
using capture::Value;

}  // namespace framescope
