#pragma once

#include <vector>

#include "vulkan/dispatch.hpp"

namespace framescope::layer {

enum class SurfaceKind { None, Xcb, Headless };

/// A hidden X window where there is a display, since every tool and driver knows those.
SurfaceKind chooseSurface();

/// A tiny swapchain that no one sees. For one thread at a time. Failures are std::runtime_error.
class Presenter {
 public:
  Presenter(const NextDevice& device, SurfaceKind kind) : device_(device), kind_(kind) {}
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter();

  /// The caller has the queue to itself, as in a submit. The first call makes the swapchain.
  void present(VkQueue queue);

 private:
  struct Image {
    /// Moves the image into the layout for presenting.
    VkCommandBuffer transition = VK_NULL_HANDLE;
    VkSemaphore ready = VK_NULL_HANDLE;
  };

  void makeSurface();
  void makeSwapchain();
  void prepareImages();

  NextDevice device_;
  SurfaceKind kind_;
  xcb_connection_t* display_ = nullptr;
  VkSurfaceKHR surface_ = VK_NULL_HANDLE;
  VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkFence acquired_ = VK_NULL_HANDLE;
  std::vector<Image> images_;
};

}  // namespace framescope::layer
