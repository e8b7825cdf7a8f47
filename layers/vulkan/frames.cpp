#include "vulkan/frames.hpp"

#include <fstream>
#include <stdexcept>
#include <utility>

#include <dlfcn.h>

#include "common/protocol.hpp"
#include "vulkan/renderdoc.hpp"
#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

/// Tools count the presents of a whole process, so only one device at a time may make them.
struct Leader {
  std::mutex mutex;
  const Frames* frames = nullptr;
  uint64_t boundaries = 0;
};

Leader& leader() {
  static auto* shared = new Leader;
  return *shared;
}

RenderDoc& renderDoc() {
  void* library = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD);
  RenderDoc* api = RenderDoc::from(library ? dlsym(library, "RENDERDOC_GetAPI") : nullptr);
  if (!api) throw std::runtime_error("the browser did not load RenderDoc");
  return *api;
}

}  // namespace

Frames::Frames(const NextDevice& device, SurfaceKind surface)
    : presenter_(device, surface), instanceKey_(dispatchKey(device.instance.handle)) {}

Frames::~Frames() {
  const std::lock_guard lock(leader().mutex);
  if (leader().frames == this) leader().frames = nullptr;
  // That frame never ended.
  if (capturing_) renderDoc().discardCapture(instanceKey_, nullptr);
}

void Frames::boundary(VkQueue queue) {
  Leader& shared = leader();
  const std::lock_guard lock(shared.mutex);
  const bool finished = settings().frames > 0 && shared.boundaries > settings().frames + settings().spareFrames;
  if (broken_ || finished || (shared.frames && shared.frames != this)) return;
  shared.frames = this;
  try {
    advance(queue, shared.boundaries);
    if (shared.boundaries++ > 0) tell(protocol::kFrameDone);
  } catch (const std::exception& error) {
    broken_ = true;
    tellProblem(error.what());
  }
}

void Frames::advance(VkQueue queue, uint64_t passed) {
  const bool wantsNext = passed < settings().frames;
  if (wantsNext && !settings().triggerFile.empty()) std::ofstream(settings().triggerFile).flush();
  presenter_.present(queue);
  if (settings().renderDocPath.empty()) return;
  RenderDoc& api = renderDoc();
  if (passed == 0) api.setPathTemplate(settings().renderDocPath.c_str());
  if (std::exchange(capturing_, false) && api.endCapture(instanceKey_, nullptr) != 1) {
    throw std::runtime_error("RenderDoc could not save a capture");
  }
  if (wantsNext) api.startCapture(instanceKey_, nullptr);
  capturing_ = wantsNext;
}

}  // namespace framescope::layer
