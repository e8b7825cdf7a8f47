// Dawn asks its queue for ID3D12SharingContract, and calls that one's Present after each canvas frame. Here that call
// becomes a real present, on a tiny swapchain that no one sees.
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include <dxgi1_4.h>
#include <wrl/client.h>

#include "common/protocol.hpp"
#include "d3d12/interfaces.hpp"
#include "d3d12/redirect.hpp"
#include "d3d12/shim.hpp"

namespace framescope::shim {
namespace {

using Microsoft::WRL::ComPtr;
using QueryFunction = HRESULT(STDMETHODCALLTYPE*)(IUnknown*, REFIID, void**);

constexpr UINT kSide = 16;

/// It has a thread of its own, since a window that does not answer messages stalls those who broadcast them.
HWND makeHiddenWindow() {
  std::promise<HWND> promise;
  std::future<HWND> made = promise.get_future();
  std::thread([promise = std::move(promise)]() mutable {
    HWND window =
        CreateWindowExW(0, L"STATIC", L"framescope", WS_POPUP, 0, 0, kSide, kSide, nullptr, nullptr, nullptr, nullptr);
    promise.set_value(window);
    for (MSG message{}; IsWindow(window) && GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
  }).detach();
  return made.get();
}

class PresentingContract final : public SharingContract {
 public:
  /// `inner` is the queue's own, if it has one.
  PresentingContract(IUnknown* queue, ComPtr<SharingContract> inner) : queue_(queue), inner_(std::move(inner)) {}
  PresentingContract(const PresentingContract&) = delete;
  PresentingContract& operator=(const PresentingContract&) = delete;
  ~PresentingContract() {
    swapchain_.Reset();
    if (window_) PostMessageW(window_, WM_CLOSE, 0, 0);
  }

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** found) override {
    return queue_->QueryInterface(id, found);
  }
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }
  ULONG STDMETHODCALLTYPE Release() override {
    const ULONG left = --references_;
    if (left == 0) delete this;
    return left;
  }

  void STDMETHODCALLTYPE Present(ID3D12Resource* /*resource*/, UINT /*subresource*/, HWND /*window*/) override {
    const std::lock_guard lock(mutex_);
    if (broken_) return;
    HRESULT result = swapchain_ ? S_OK : makeSwapchain();
    if (SUCCEEDED(result)) result = swapchain_->Present(0, 0);
    broken_ = FAILED(result);
    if (broken_) return tellProblem("presenting gave HRESULT " + std::to_string(static_cast<ULONG>(result)));
    tell(protocol::kFrameDone);
  }
  void STDMETHODCALLTYPE SharedFenceSignal(ID3D12Fence* fence, UINT64 value) override {
    if (inner_) inner_->SharedFenceSignal(fence, value);
  }
  void STDMETHODCALLTYPE BeginCapturableWork(REFGUID work) override {
    if (inner_) inner_->BeginCapturableWork(work);
  }
  void STDMETHODCALLTYPE EndCapturableWork(REFGUID work) override {
    if (inner_) inner_->EndCapturableWork(work);
  }

 private:
  HRESULT makeSwapchain() {
    const auto createFactory = exportOf<decltype(&CreateDXGIFactory1)>(
        LoadLibraryExW(L"dxgi.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), "CreateDXGIFactory1");
    ComPtr<IDXGIFactory2> factory;
    const HRESULT result = createFactory ? createFactory(IID_PPV_ARGS(&factory)) : E_NOINTERFACE;
    if (FAILED(result)) return result;
    window_ = makeHiddenWindow();
    const DXGI_SWAP_CHAIN_DESC1 description{.Width = kSide,
                                            .Height = kSide,
                                            .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
                                            .SampleDesc = {1, 0},
                                            .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                            .BufferCount = 2,
                                            .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    return factory->CreateSwapChainForHwnd(queue_.Get(), window_, &description, nullptr, nullptr, &swapchain_);
  }

  std::atomic<ULONG> references_ = 1;
  ComPtr<IUnknown> queue_;
  ComPtr<SharingContract> inner_;
  std::mutex mutex_;
  HWND window_ = nullptr;
  ComPtr<IDXGISwapChain1> swapchain_;
  bool broken_ = false;
};

/// The QueryInterface that stood first in each table of virtual functions. A tool's wrapper has a table of its own.
struct Originals {
  std::mutex mutex;
  std::map<void*, QueryFunction> byTable;
};

Originals& originals() {
  // Never destroyed: the browser's threads may outlive exit handlers.
  static auto* shared = new Originals;
  return *shared;
}

QueryFunction* tableOf(IUnknown* object) { return *reinterpret_cast<QueryFunction**>(object); }

HRESULT STDMETHODCALLTYPE queryQueue(IUnknown* queue, REFIID id, void** found) {
  std::unique_lock lock(originals().mutex);
  const QueryFunction original = originals().byTable.at(tableOf(queue));
  lock.unlock();
  if (id != SharingContract::kId || !found) return original(queue, id, found);
  ComPtr<SharingContract> inner;
  original(queue, id, reinterpret_cast<void**>(inner.GetAddressOf()));
  tell(protocol::kFoundDevice);
  // PIX takes the call itself for a frame's end.
  const bool underPix = inner && GetModuleHandleW(L"WinPixGpuCapturer.dll");
  *found = underPix ? inner.Detach() : new PresentingContract(queue, std::move(inner));
  return S_OK;
}

}  // namespace

void offerSharingContracts(ID3D12Device* device) {
  const D3D12_COMMAND_QUEUE_DESC description{.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
  ComPtr<ID3D12CommandQueue> sample;
  if (FAILED(device->CreateCommandQueue(&description, IID_PPV_ARGS(&sample)))) return;
  QueryFunction* table = tableOf(sample.Get());
  const QueryFunction hook = queryQueue;
  const std::lock_guard lock(originals().mutex);
  if (table[0] == hook) return;
  originals().byTable[table] = table[0];
  overwrite(table, &hook, sizeof hook);
}

}  // namespace framescope::shim
