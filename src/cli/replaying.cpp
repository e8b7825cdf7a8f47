#include "cli/replaying.hpp"

#include "base/files.hpp"
#include "base/terminal.hpp"

namespace framescope::cli {

void warnOfUnlikeReplay(const frame::OpenCapture& capture, const browser::AdapterInfo& adapter) {
  if (capture.metadata().adapter != adapter.name()) {
    warn(fmt::format("this was captured on {} and is replayed on {}, so times and pictures may differ",
                     capture.metadata().adapter, adapter.name()));
  }
  if (capture.cutOff()) warn("the capture is cut off, so only its whole part is replayed");
  for (const capture::Note& note : capture.metadata().notes) {
    if (note.gap) warn("the capture is incomplete: " + note.text);
  }
}

void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(input, output, ignored)) {
    throw inputError("{} is the input, and writing there would destroy it. Choose another name", pathText(output));
  }
}

}  // namespace framescope::cli
