#include "frame/open_capture.hpp"

#include <algorithm>

#include "frame/sources.hpp"

namespace framescope::frame {

OpenCapture::OpenCapture(capture::Capture capture)
    : capture_(std::move(capture)),
      callCount_(
          std::ranges::count_if(capture_.stream.frame, [](const Call& call) { return call.op != Op::endFrame; })) {}

std::vector<results::StackFrame> OpenCapture::stackOf(const Event& event) const {
  std::vector<results::StackFrame> levels;
  // A file that was cut off names stacks that it lacks.
  const uint32_t number = model().call(event).stack;
  if (number == 0 || number > capture_.stacks.size()) return levels;
  for (const auto& level : capture_.stacks[number - 1])
    levels.push_back({level.function, level.url, level.line, level.column, level.source});
  return levels;
}

results::Info OpenCapture::info() const {
  const auto events = [&](EventKind kind) -> uint64_t {
    return std::ranges::count(model().events(), kind, &Event::kind);
  };
  results::Info info{.api = metadata().api,
                     .url = metadata().url,
                     .browser = metadata().browser,
                     .adapter = {metadata().adapter, metadata().softwareAdapter},
                     .firstFrame = metadata().firstFrame,
                     .frames = model().frames(),
                     .complete = complete(),
                     .counts = {.passes = events(EventKind::Pass),
                                .draws = events(EventKind::Draw),
                                .dispatches = events(EventKind::Dispatch),
                                .copies = events(EventKind::Copy),
                                .calls = callCount_},
                     .resources = resources(),
                     .conditions = conditionsResult(metadata().conditions),
                     .engine = capture_.origins.engine};
  for (const Traffic& frame : traffic()) {
    info.counts.submits += frame.submits;
    info.counts.uploads += frame.uploads;
    info.counts.uploadBytes += frame.uploadBytes;
  }
  std::ranges::stable_sort(info.resources, std::greater(), &results::Resource::bytes);
  for (results::Resource& resource : info.resources) {
    resource.source = sourceOf(model().placeOf(ObjectId{resource.id}));
    (resource.kind == "buffer" ? info.memory.bufferBytes : info.memory.textureBytes) += resource.bytes;
    info.memory.totalBytes += resource.bytes;
  }
  if (cutOff()) info.notes.emplace_back("the file is cut off; it holds only the calls that are whole");
  for (const capture::Note& note : metadata().notes) info.notes.push_back(note.text);
  return info;
}

}  // namespace framescope::frame
