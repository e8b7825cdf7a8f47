#include "vulkan/presenter.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <dlfcn.h>

#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

constexpr uint32_t kSide = 16;
/// An image comes free only once an earlier frame is done, which on a software GPU takes long.
constexpr uint64_t kImageTimeoutNs = 20'000'000'000;

/// Opened here and not linked, so that the layer loads on a machine with no X.
void* xcbLibrary() {
  static void* const library = dlopen("libxcb.so.1", RTLD_NOW);
  return library;
}

#define FRAMESCOPE_XCB(name) reinterpret_cast<decltype(&xcb_##name)>(dlsym(xcbLibrary(), "xcb_" #name))

bool hasDisplay() {
  if (xcbLibrary() == nullptr) return false;
  xcb_connection_t* display = FRAMESCOPE_XCB(connect)(nullptr, nullptr);
  const bool opened = FRAMESCOPE_XCB(connection_has_error)(display) == 0;
  FRAMESCOPE_XCB(disconnect)(display);
  return opened;
}

uint32_t lowestBit(uint32_t flags) { return flags & (~flags + 1); }

}  // namespace

SurfaceKind chooseSurface() {
  if (hasDisplay()) return SurfaceKind::Xcb;
  // RenderDoc refuses headless surfaces, and is told of frames through its own interface.
  return settings().renderDocPath.empty() ? SurfaceKind::Headless : SurfaceKind::None;
}

Presenter::~Presenter() {
  VkDevice device = device_.handle;
  if (swapchain_) FRAMESCOPE_VK(device_, DeviceWaitIdle)(device);
  for (const Image& image : images_) FRAMESCOPE_VK(device_, DestroySemaphore)(device, image.ready, nullptr);
  if (acquired_) FRAMESCOPE_VK(device_, DestroyFence)(device, acquired_, nullptr);
  if (pool_) FRAMESCOPE_VK(device_, DestroyCommandPool)(device, pool_, nullptr);
  if (swapchain_) FRAMESCOPE_VK(device_, DestroySwapchainKHR)(device, swapchain_, nullptr);
  if (surface_) FRAMESCOPE_VK(device_.instance, DestroySurfaceKHR)(device_.instance.handle, surface_, nullptr);
  if (display_) FRAMESCOPE_XCB(disconnect)(display_);
}

void Presenter::makeSurface() {
  const NextInstance& instance = device_.instance;
  if (kind_ == SurfaceKind::Headless) {
    const VkHeadlessSurfaceCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    const auto create = FRAMESCOPE_VK(instance, CreateHeadlessSurfaceEXT);
    check(create ? create(instance.handle, &info, nullptr, &surface_) : VK_ERROR_EXTENSION_NOT_PRESENT,
          "vkCreateHeadlessSurfaceEXT");
    return;
  }
  display_ = FRAMESCOPE_XCB(connect)(nullptr, nullptr);
  if (FRAMESCOPE_XCB(connection_has_error)(display_)) throw std::runtime_error("the X display has gone");
  const xcb_screen_t* screen = FRAMESCOPE_XCB(setup_roots_iterator)(FRAMESCOPE_XCB(get_setup)(display_)).data;
  const xcb_window_t window = FRAMESCOPE_XCB(generate_id)(display_);
  FRAMESCOPE_XCB(create_window)
  (display_, XCB_COPY_FROM_PARENT, window, screen->root, 0, 0, kSide, kSide, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
   screen->root_visual, 0, nullptr);
  FRAMESCOPE_XCB(flush)(display_);
  const VkXcbSurfaceCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, .connection = display_, .window = window};
  const auto create = FRAMESCOPE_VK(instance, CreateXcbSurfaceKHR);
  check(create ? create(instance.handle, &info, nullptr, &surface_) : VK_ERROR_EXTENSION_NOT_PRESENT,
        "vkCreateXcbSurfaceKHR");
}

void Presenter::makeSwapchain() {
  const NextInstance& instance = device_.instance;
  VkBool32 supported = VK_FALSE;
  check(FRAMESCOPE_VK(instance, GetPhysicalDeviceSurfaceSupportKHR)(device_.physical, device_.queueFamily, surface_,
                                                                    &supported),
        "vkGetPhysicalDeviceSurfaceSupportKHR");
  const auto create = FRAMESCOPE_VK(device_, CreateSwapchainKHR);
  if (!supported || !create) {
    throw std::runtime_error(kind_ == SurfaceKind::Xcb ? "the driver cannot present to this X display"
                                                       : "the driver cannot present without a display; set DISPLAY");
  }
  VkSurfaceCapabilitiesKHR limits{};
  check(FRAMESCOPE_VK(instance, GetPhysicalDeviceSurfaceCapabilitiesKHR)(device_.physical, surface_, &limits),
        "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
  const auto formats = listOf(VkSurfaceFormatKHR{}, "vkGetPhysicalDeviceSurfaceFormatsKHR",
                              FRAMESCOPE_VK(instance, GetPhysicalDeviceSurfaceFormatsKHR), device_.physical, surface_);
  const auto modes =
      listOf(VkPresentModeKHR{}, "vkGetPhysicalDeviceSurfacePresentModesKHR",
             FRAMESCOPE_VK(instance, GetPhysicalDeviceSurfacePresentModesKHR), device_.physical, surface_);
  if (formats.empty() || modes.empty()) throw std::runtime_error("the driver has no format for this surface");
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = surface_,
      .minImageCount = std::max(limits.minImageCount, limits.maxImageCount == 1 ? 1U : 2U),
      .imageFormat = formats[0].format,
      .imageColorSpace = formats[0].colorSpace,
      .imageExtent = {kSide, kSide},
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      .preTransform = limits.currentTransform,
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(lowestBit(limits.supportedCompositeAlpha)),
      // The modes that do not wait for the screen have the lowest numbers.
      .presentMode = *std::min_element(modes.begin(), modes.end()),
      .clipped = VK_TRUE};
  check(create(device_.handle, &info, nullptr, &swapchain_), "vkCreateSwapchainKHR");
}

void Presenter::prepareImages() {
  VkDevice device = device_.handle;
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  check(FRAMESCOPE_VK(device_, CreateFence)(device, &fence, nullptr, &acquired_), "vkCreateFence");
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = device_.queueFamily};
  check(FRAMESCOPE_VK(device_, CreateCommandPool)(device, &pool, nullptr, &pool_), "vkCreateCommandPool");

  for (VkImage handle : listOf(VkImage{}, "vkGetSwapchainImagesKHR", FRAMESCOPE_VK(device_, GetSwapchainImagesKHR),
                               device, swapchain_)) {
    Image& image = images_.emplace_back();
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    check(FRAMESCOPE_VK(device_, CreateSemaphore)(device, &semaphore, nullptr, &image.ready), "vkCreateSemaphore");
    const VkCommandBufferAllocateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    check(FRAMESCOPE_VK(device_, AllocateCommandBuffers)(device, &buffer, &image.transition),
          "vkAllocateCommandBuffers");
    check(device_.adopt(device, image.transition), "vkSetDeviceLoaderData");

    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    check(FRAMESCOPE_VK(device_, BeginCommandBuffer)(image.transition, &begin), "vkBeginCommandBuffer");
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = handle,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    const auto addBarrier = FRAMESCOPE_VK(device_, CmdPipelineBarrier);
    addBarrier(image.transition, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, nullptr,
               0, nullptr, 1, &barrier);
    check(FRAMESCOPE_VK(device_, EndCommandBuffer)(image.transition), "vkEndCommandBuffer");
  }
}

void Presenter::present(VkQueue queue) {
  if (kind_ == SurfaceKind::None) return;
  if (!surface_) {
    makeSurface();
    makeSwapchain();
    prepareImages();
  }
  VkDevice device = device_.handle;
  uint32_t index = 0;
  check(FRAMESCOPE_VK(device_, AcquireNextImageKHR)(device, swapchain_, kImageTimeoutNs, VK_NULL_HANDLE, acquired_,
                                                    &index),
        "vkAcquireNextImageKHR");
  check(FRAMESCOPE_VK(device_, WaitForFences)(device, 1, &acquired_, VK_TRUE, kImageTimeoutNs), "vkWaitForFences");
  check(FRAMESCOPE_VK(device_, ResetFences)(device, 1, &acquired_), "vkResetFences");

  const Image& image = images_.at(index);
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &image.transition,
                            .signalSemaphoreCount = 1,
                            .pSignalSemaphores = &image.ready};
  check(FRAMESCOPE_VK(device_, QueueSubmit)(queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &image.ready,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain_,
                              .pImageIndices = &index};
  check(FRAMESCOPE_VK(device_, QueuePresentKHR)(queue, &info), "vkQueuePresentKHR");
}

}  // namespace framescope::layer
