#pragma once

#include <d3d12.h>

// COM interfaces that not every compiler's headers have, as their makers lay them out.
namespace framescope::shim {

/// ID3D12SharingContract.
struct SharingContract : IUnknown {
  static constexpr GUID kId{0x0adf7d52, 0x929c, 0x4e61, {0xad, 0xdb, 0xff, 0xed, 0x30, 0xde, 0x66, 0xef}};
  virtual void STDMETHODCALLTYPE Present(ID3D12Resource* resource, UINT subresource, HWND window) = 0;
  virtual void STDMETHODCALLTYPE SharedFenceSignal(ID3D12Fence* fence, UINT64 value) = 0;
  virtual void STDMETHODCALLTYPE BeginCapturableWork(REFGUID work) = 0;
  virtual void STDMETHODCALLTYPE EndCapturableWork(REFGUID work) = 0;
};

/// IAmdExtD3DFactory, which AMD's driver hands out through AmdExtD3DCreateInterface.
struct AmdFactory : IUnknown {
  static constexpr GUID kId{0x014937ec, 0x9288, 0x446f, {0xa9, 0xac, 0xd7, 0x5a, 0x8e, 0x3a, 0x98, 0x4f}};
  virtual HRESULT CreateInterface(IUnknown* device, REFIID id, void** made) = 0;
};

/// IAmdExtD3DDevice1.
struct AmdMarkers : IUnknown {
  static constexpr GUID kId{0x4bbcaf68, 0xeaf7, 0x4fa4, {0xb6, 0x53, 0xcb, 0x45, 0x8c, 0x33, 0x4a, 0x4e}};
  virtual void Unused() = 0;
  virtual void PushMarker(ID3D12GraphicsCommandList* list, const char* text) = 0;
  virtual void PopMarker(ID3D12GraphicsCommandList* list) = 0;
  virtual void SetMarker(ID3D12GraphicsCommandList* list, const char* text) = 0;
};

}  // namespace framescope::shim
