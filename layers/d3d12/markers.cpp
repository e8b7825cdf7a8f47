// The three functions of WinPixEventRuntime.dll that Dawn calls. Each marker goes into the command list, where PIX,
// Nsight and RenderDoc read it, and to AMD's driver, which is where the Radeon tools look.
#include <cstring>

#include <wrl/client.h>

#include "d3d12/interfaces.hpp"
#include "d3d12/redirect.hpp"

namespace framescope::shim {
namespace {

using Microsoft::WRL::ComPtr;

/// Says that a marker's data is narrow text.
constexpr UINT kTextMarker = 1;

UINT sizeOf(const char* text) { return static_cast<UINT>(std::strlen(text) + 1); }

/// Null on another maker's GPU.
ComPtr<AmdMarkers> amdMarkersOf(ID3D12GraphicsCommandList* list) {
  static const auto createFactory =
      exportOf<HRESULT (*)(IUnknown*, REFIID, void**)>(GetModuleHandleW(L"amdxc64.dll"), "AmdExtD3DCreateInterface");
  ComPtr<AmdMarkers> markers;
  UINT size = sizeof(void*);
  if (!createFactory || SUCCEEDED(list->GetPrivateData(AmdMarkers::kId, &size, markers.GetAddressOf()))) return markers;
  ComPtr<ID3D12Device> device;
  ComPtr<AmdFactory> factory;
  if (SUCCEEDED(list->GetDevice(IID_PPV_ARGS(&device))) &&
      SUCCEEDED(createFactory(device.Get(), AmdFactory::kId, reinterpret_cast<void**>(factory.GetAddressOf()))) &&
      SUCCEEDED(
          factory->CreateInterface(device.Get(), AmdMarkers::kId, reinterpret_cast<void**>(markers.GetAddressOf())))) {
    list->SetPrivateDataInterface(AmdMarkers::kId, markers.Get());
  }
  return markers;
}

}  // namespace

extern "C" __declspec(dllexport) HRESULT WINAPI
    PIXBeginEventOnCommandList(ID3D12GraphicsCommandList* list, UINT64 /*colour*/, const char* text) {
  list->BeginEvent(kTextMarker, text, sizeOf(text));
  if (const auto amd = amdMarkersOf(list)) amd->PushMarker(list, text);
  return S_OK;
}

extern "C" __declspec(dllexport) HRESULT WINAPI PIXEndEventOnCommandList(ID3D12GraphicsCommandList* list) {
  if (const auto amd = amdMarkersOf(list)) amd->PopMarker(list);
  list->EndEvent();
  return S_OK;
}

extern "C" __declspec(dllexport) HRESULT WINAPI
    PIXSetMarkerOnCommandList(ID3D12GraphicsCommandList* list, UINT64 /*colour*/, const char* text) {
  list->SetMarker(kTextMarker, text, sizeOf(text));
  if (const auto amd = amdMarkersOf(list)) amd->SetMarker(list, text);
  return S_OK;
}

}  // namespace framescope::shim
