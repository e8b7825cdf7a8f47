#pragma once

#include "vulkan/presenter.hpp"

namespace framescope::layer {

/// Shows the tool one device's frames. The first boundary begins a frame, and each later one ends one.
class Frames {
 public:
  Frames(const NextDevice& device, SurfaceKind surface);
  Frames(const Frames&) = delete;
  Frames& operator=(const Frames&) = delete;
  ~Frames();

  /// Never throws: a device that cannot present goes on without.
  void boundary(VkQueue queue);

 private:
  void advance(VkQueue queue, uint64_t passed);

  Presenter presenter_;
  /// By which RenderDoc knows the device.
  void* instanceKey_;
  bool broken_ = false;
  bool capturing_ = false;
};

}  // namespace framescope::layer
