#pragma once

#include <cstdint>

namespace framescope::layer {

/// The parts that we use of version 1.4.0 of RenderDoc's in-application interface, whose layout never changes. Not
/// every distribution packages its header.
struct RenderDoc {
  using Unused = void (*)();
  using GetApi = int (*)(int version, RenderDoc** table);
  static constexpr int kVersion = 10'400;

  Unused before[11];
  void (*setPathTemplate)(const char* path);
  Unused between[7];
  void (*startCapture)(void* device, void* window);
  Unused isCapturing;
  uint32_t (*endCapture)(void* device, void* window);
  Unused after[2];
  uint32_t (*discardCapture)(void* device, void* window);

  /// From the address of RENDERDOC_GetAPI. Null if that is.
  static RenderDoc* from(void* getApi) {
    RenderDoc* table = nullptr;
    return getApi && reinterpret_cast<GetApi>(getApi)(kVersion, &table) == 1 ? table : nullptr;
  }
};

}  // namespace framescope::layer
