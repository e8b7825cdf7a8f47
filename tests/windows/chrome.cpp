// Stands in for chrome.dll. It starts a renderer and a GPU process, and in the latter makes the calls that Dawn makes,
// for the number of frames in --frames=K.
#include <cstdio>
#include <string>

#include <wrl/client.h>

#include "d3d12/interfaces.hpp"
#include "d3d12/redirect.hpp"

namespace {

using framescope::shim::exportOf;
using Microsoft::WRL::ComPtr;

/// ID3D12SharingContract's, from the Windows SDK.
constexpr const wchar_t* kContractId = L"{0adf7d52-929c-4e61-addb-ffed30de66ef}";

int runChild(const std::wstring& type) {
  std::wstring line = GetCommandLineW() + (L" --type=" + type);
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION child{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child)) return 10;
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}

void STDMETHODCALLTYPE printMarker(void* /*list*/, UINT kind, const char* text, UINT size) {
  std::printf("list marker %u %s %u\n", kind, text, size);
}
void STDMETHODCALLTYPE printBegin(void* /*list*/, UINT kind, const char* text, UINT size) {
  std::printf("list begin %u %s %u\n", kind, text, size);
}
void STDMETHODCALLTYPE printEnd(void* /*list*/) { std::puts("list end"); }

/// Listens where PIX does: at SetMarker, BeginEvent and EndEvent, which stand side by side in the list's table.
void watchMarkers(ID3D12GraphicsCommandList* list) {
  void** slots = *reinterpret_cast<void***>(list) + 56;
  DWORD before = 0;
  VirtualProtect(slots, 3 * sizeof(void*), PAGE_EXECUTE_READWRITE, &before);
  slots[0] = reinterpret_cast<void*>(printMarker);
  slots[1] = reinterpret_cast<void*>(printBegin);
  slots[2] = reinterpret_cast<void*>(printEnd);
}

void addMarkers(HMODULE pix, ID3D12GraphicsCommandList* list) {
  using Named = HRESULT(WINAPI*)(ID3D12GraphicsCommandList*, UINT64, const char*);
  exportOf<Named>(pix, "PIXBeginEventOnCommandList")(list, 0, "100%s pass");
  exportOf<Named>(pix, "PIXSetMarkerOnCommandList")(list, 0, "here");
  exportOf<HRESULT(WINAPI*)(ID3D12GraphicsCommandList*)>(pix, "PIXEndEventOnCommandList")(list);
}

int drawFrames(int frames) {
  LoadLibraryW(L"amdxc64.dll");
  const auto createDevice = exportOf<PFN_D3D12_CREATE_DEVICE>(
      LoadLibraryExW(L"d3d12.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), "D3D12CreateDevice");
  HMODULE pix = LoadLibraryExA("C:\\Chrome\\156\\WinPixEventRuntime.dll", nullptr, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
  ComPtr<ID3D12Device> device;
  if (FAILED(createDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device)))) return 11;
  const D3D12_COMMAND_QUEUE_DESC description{};
  ComPtr<ID3D12CommandQueue> queue;
  ComPtr<ID3D12CommandAllocator> allocator;
  ComPtr<ID3D12GraphicsCommandList> list;
  ComPtr<ID3D12Fence> fence;
  device->CreateCommandQueue(&description, IID_PPV_ARGS(&queue));
  device->CreateCommandAllocator(description.Type, IID_PPV_ARGS(&allocator));
  device->CreateCommandList(0, description.Type, allocator.Get(), nullptr, IID_PPV_ARGS(&list));
  device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence));
  watchMarkers(list.Get());
  GUID contractId{};
  IIDFromString(kContractId, &contractId);
  ComPtr<framescope::shim::SharingContract> contract;
  queue->QueryInterface(contractId, reinterpret_cast<void**>(contract.GetAddressOf()));

  HANDLE done = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  for (int frame = 1; frame <= frames; ++frame) {
    if (pix) addMarkers(pix, list.Get());
    list->Close();
    ID3D12CommandList* lists[] = {list.Get()};
    queue->ExecuteCommandLists(1, lists);
    if (contract) contract->Present(nullptr, 0, nullptr);
    queue->Signal(fence.Get(), frame);
    fence->SetEventOnCompletion(frame, done);
    WaitForSingleObject(done, INFINITE);
    list->Reset(allocator.Get(), nullptr);
  }
  std::printf("drew %d\n", frames);
  return 0;
}

}  // namespace

extern "C" __declspec(dllexport) int ChromeMain() {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const std::wstring line = GetCommandLineW();
  if (line.ends_with(L"renderer")) return GetModuleHandleW(L"framescope_shim.dll") ? 12 : 0;
  if (line.ends_with(L"gpu-process")) return drawFrames(std::stoi(line.substr(line.find(L"--frames=") + 9)));
  const int status = runChild(L"renderer");
  return status != 0 ? status : runChild(L"gpu-process");
}
