#include "webgpu/model/open_capture.hpp"

#include <algorithm>

#include "capture/reader.hpp"
#include "webgpu/model/flatten.hpp"

namespace framescope::webgpu {
namespace {

std::vector<std::pair<ObjectId, Op>> objectsMade(const Calls& calls) {
  std::vector<std::pair<ObjectId, Op>> made;
  for (const Call& call : calls) {
    if (roleOf(call.op) == capture::Role::Create) made.emplace_back(call.result, call.op);
  }
  return made;
}

}  // namespace

OpenCapture::OpenCapture(const std::filesystem::path& path) : OpenCapture(capture::readCapture(path)) {}

OpenCapture::OpenCapture(capture::Capture capture)
    : capture_(std::move(capture)),
      callCount_(
          std::ranges::count_if(capture_.stream.frame, [](const Call& call) { return call.op != Op::endFrame; })),
      madeInFrame_(objectsMade(capture_.stream.frame)),
      stream_(flatten(std::move(capture_.stream))),
      model_(stream_) {}

const capture::Stack& OpenCapture::stackOf(const Event& event) const {
  static const capture::Stack kNone;
  // A file that was cut off names stacks that it lacks.
  const uint32_t number = model_.call(event).stack;
  return number == 0 || number > capture_.stacks.size() ? kNone : capture_.stacks[number - 1];
}

}  // namespace framescope::webgpu
