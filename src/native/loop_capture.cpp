#include <unordered_map>

#include "common/protocol.hpp"
#include "native/frame_source.hpp"
#include "webgpu/model/ids.hpp"
#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/copy_resource.hpp"

namespace framescope::native {
namespace {

void addFrameMarker(Calls& calls, webgpu::IdSource& ids) {
  const ObjectId encoder = ids.make(calls, Op::createCommandEncoder);
  calls.push_back({Op::insertDebugMarker, encoder, {protocol::kFrameMarker}});
  webgpu::finishAndSubmit(calls, ids, encoder);
}

}  // namespace

CallStream withMarkedFrames(const CallStream& stream) {
  CallStream marked{stream.setup, {}};
  webgpu::IdSource ids(stream);
  std::unordered_map<ObjectId, ObjectId> groupedPasses;
  for (const Call& call : stream.frame) {
    if ((call.op == Op::beginRenderPass || call.op == Op::beginComputePass) && !call.label().empty()) {
      marked.frame.push_back({Op::pushDebugGroup, call.self, {call.label()}});
      groupedPasses[call.result] = call.self;
    }
    marked.frame.push_back(call);
    if (call.op == Op::end && groupedPasses.contains(call.self)) {
      marked.frame.push_back({Op::popDebugGroup, groupedPasses[call.self]});
    }
    if (call.op == Op::endFrame) addFrameMarker(marked.frame, ids);
  }
  if (stream.frame.empty() || stream.frame.back().op != Op::endFrame) addFrameMarker(marked.frame, ids);
  return marked;
}

void loopCapture(browser::Browser& browser, const frame::Model& model, uint32_t frames, Progress& progress) {
  webgpu::Session session(browser);
  webgpu::Replay replay = session.prepare(withMarkedFrames(model.stream()));
  // The first marker, once all is uploaded, begins the tool's first frame.
  session.prepare(withMarkedFrames({})).run();
  for (uint64_t done = 0; frames == 0 || done < frames; done += std::max(model.frames(), 1U)) {
    progress.update(fmt::format("frame {}", done));
    replay.run();
  }
}

}  // namespace framescope::native
