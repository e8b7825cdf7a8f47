#include <unordered_map>
#include <unordered_set>

#include "common/protocol.hpp"
#include "native/frame_source.hpp"
#include "native/markers.hpp"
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

/// Each pass gets a submit of its own, between two markers.
CallStream withMarkedPasses(const CallStream& stream) {
  CallStream marked{stream.setup, {}};
  webgpu::IdSource ids(stream);
  std::unordered_set<ObjectId> encoders;
  ObjectId open{};
  const auto submit = [&] {
    if (open != ObjectId::None) webgpu::finishAndSubmit(marked.frame, ids, std::exchange(open, {}));
  };
  for (Call call : stream.frame) {
    if (call.op == Op::createCommandEncoder) encoders.insert(call.result);
    const bool isOfEncoder = encoders.contains(call.self);
    const bool isLabel =
        call.op == Op::pushDebugGroup || call.op == Op::popDebugGroup || call.op == Op::insertDebugMarker;
    if (call.op == Op::createCommandEncoder || call.op == Op::submit || isLabel ||
        (isOfEncoder && call.op == Op::finish))
      continue;
    const bool begins = webgpu::eventKindOf(call.op) == frame::EventKind::Pass, ends = call.op == Op::end;
    if (begins || roleOf(call.op) == capture::Role::Queue) submit();
    if (begins) addFrameMarker(marked.frame, ids);
    if (isOfEncoder && open == ObjectId::None) open = ids.make(marked.frame, Op::createCommandEncoder);
    if (isOfEncoder) call.self = open;
    marked.frame.push_back(std::move(call));
    if (!ends) continue;
    submit();
    addFrameMarker(marked.frame, ids);
  }
  submit();
  return marked;
}

}  // namespace

MarkedPasses markWebGpuPasses(browser::Browser& browser, const frame::Model& model) {
  struct Loaded {
    Loaded(browser::Browser& browser, const CallStream& stream)
        : session(browser), frame(session.prepare(withMarkedPasses(stream))) {}
    webgpu::Session session;
    webgpu::Replay frame;
  };
  const auto loaded = std::make_shared<Loaded>(browser, model.stream());
  return {[loaded] { loaded->session.prepare(withMarkedFrames({})).run(); }, [loaded] { loaded->frame.run(); }};
}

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
