// Stands in for amdxc64.dll, and prints the markers that it gets.
#include <cstdio>

#include "d3d12/interfaces.hpp"

namespace {

template <typename Interface>
struct Everlasting : Interface {
  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID /*id*/, void** /*found*/) override { return E_NOINTERFACE; }
  ULONG STDMETHODCALLTYPE AddRef() override { return 1; }
  ULONG STDMETHODCALLTYPE Release() override { return 1; }
};

struct Markers : Everlasting<framescope::shim::AmdMarkers> {
  void Unused() override {}
  void PushMarker(ID3D12GraphicsCommandList* /*list*/, const char* text) override {
    std::printf("amd push %s\n", text);
  }
  void PopMarker(ID3D12GraphicsCommandList* /*list*/) override { std::puts("amd pop"); }
  void SetMarker(ID3D12GraphicsCommandList* /*list*/, const char* text) override {
    std::printf("amd marker %s\n", text);
  }
} markers;

struct Factory : Everlasting<framescope::shim::AmdFactory> {
  HRESULT CreateInterface(IUnknown* /*device*/, REFIID id, void** made) override {
    *made = &markers;
    return id == Markers::kId ? S_OK : E_NOINTERFACE;
  }
} factory;

}  // namespace

extern "C" __declspec(dllexport) HRESULT AmdExtD3DCreateInterface(IUnknown* /*device*/, REFIID id, void** made) {
  *made = &factory;
  return id == Factory::kId ? S_OK : E_NOINTERFACE;
}
