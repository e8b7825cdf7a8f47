// The shim's way into the browser. In the browser's first process it watches for the GPU process, and follows. There it
// watches for the libraries that Dawn loads.
#include "d3d12/shim.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "common/protocol.hpp"
#include "d3d12/inject.hpp"
#include "d3d12/redirect.hpp"

namespace framescope::shim {
namespace {

HMODULE self = nullptr;
PFN_D3D12_CREATE_DEVICE createRealDevice = nullptr;

bool isGpuProcess(const wchar_t* commandLine) { return commandLine && wcsstr(commandLine, L"--type=gpu-process"); }

BOOL WINAPI createProcess(LPCWSTR program, LPWSTR line, LPSECURITY_ATTRIBUTES processRights,
                          LPSECURITY_ATTRIBUTES threadRights, BOOL inherits, DWORD flags, LPVOID environment,
                          LPCWSTR folder, LPSTARTUPINFOW startup, LPPROCESS_INFORMATION child) {
  const bool follows = isGpuProcess(line);
  const BOOL started = CreateProcessW(program, line, processRights, threadRights, inherits,
                                      follows ? flags | CREATE_SUSPENDED : flags, environment, folder, startup, child);
  if (!started || !follows) return started;
  if (!inject(child->hProcess, pathOf(self))) tellProblem("the shim could not follow into the GPU process");
  if (!(flags & CREATE_SUSPENDED)) ResumeThread(child->hThread);
  return started;
}

HRESULT WINAPI createDevice(IUnknown* adapter, D3D_FEATURE_LEVEL level, REFIID id, void** made) {
  const HRESULT result = createRealDevice(adapter, level, id, made);
  ID3D12Device* device = nullptr;
  if (result == S_OK && made && SUCCEEDED(static_cast<IUnknown*>(*made)->QueryInterface(IID_PPV_ARGS(&device)))) {
    offerSharingContracts(device);
    device->Release();
  }
  return result;
}

void hookDirect3dOnceLoaded() {
  static std::mutex mutex;
  HMODULE library = nullptr;
  // Pinned, since the hook would go with it.
  if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"d3d12.dll", &library)) return;
  // Not waiting for the lock, since its holder may be waiting for the loader's.
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock || createRealDevice) return;
  createRealDevice = exportOf<PFN_D3D12_CREATE_DEVICE>(library, "D3D12CreateDevice");
  if (!redirect(library, "D3D12CreateDevice", reinterpret_cast<void*>(createDevice))) {
    tellProblem("the shim could not hook D3D12CreateDevice");
  }
}

template <typename Letter>
bool isMarkerLibrary(const Letter* path) {
  constexpr std::string_view kName = "winpixeventruntime.dll";
  const std::basic_string_view<Letter> text = path;
  const auto same = [](char ours, Letter theirs) { return (ours | 0x20) == (theirs | 0x20); };
  return text.size() >= kName.size() && std::equal(kName.begin(), kName.end(), text.end() - kName.size(), same);
}

/// Dawn sends markers only if it finds PIX's marker library, so the shim stands in for that.
template <auto kLoad, typename Letter, typename... Rest>
HMODULE WINAPI loadLibrary(const Letter* path, Rest... rest) {
  if (path && isMarkerLibrary(path)) return self;
  HMODULE library = kLoad(path, rest...);
  if (library) hookDirect3dOnceLoaded();
  return library;
}

HMODULE loadNarrow(const char* path, HANDLE file, DWORD flags) { return LoadLibraryExA(path, file, flags); }
HMODULE loadWide(const wchar_t* path, HANDLE file, DWORD flags) { return LoadLibraryExW(path, file, flags); }
HMODULE loadNarrowPlainly(const char* path) { return LoadLibraryA(path); }
HMODULE loadWidePlainly(const wchar_t* path) { return LoadLibraryW(path); }

template <typename Function>
void hookKernel(const char* name, Function hook) {
  for (const wchar_t* library : {L"kernel32.dll", L"kernelbase.dll"}) {
    if (!redirect(GetModuleHandleW(library), name, reinterpret_cast<void*>(hook))) {
      tellProblem(std::string("the shim could not hook ") + name);
    }
  }
}

void start() {
  // Whoever takes the shim for the marker library may also free it.
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&self), &self);
  if (!isGpuProcess(GetCommandLineW())) return hookKernel("CreateProcessW", createProcess);
  hookKernel("LoadLibraryA", &loadLibrary<loadNarrowPlainly, char>);
  hookKernel("LoadLibraryW", &loadLibrary<loadWidePlainly, wchar_t>);
  hookKernel("LoadLibraryExA", &loadLibrary<loadNarrow, char, HANDLE, DWORD>);
  hookKernel("LoadLibraryExW", &loadLibrary<loadWide, wchar_t, HANDLE, DWORD>);
  hookDirect3dOnceLoaded();
}

}  // namespace

void tell(std::string_view line) {
  const std::string_view name = protocol::kLog;
  if (const wchar_t* path = _wgetenv(std::wstring(name.begin(), name.end()).c_str())) {
    std::ofstream(std::filesystem::path(path), std::ios::app | std::ios::binary) << std::string(line) + '\n';
  }
}

void tellProblem(std::string_view text) { tell(std::string(protocol::kProblem).append(text)); }

}  // namespace framescope::shim

extern "C" BOOL WINAPI DllMain(HINSTANCE /*module*/, DWORD reason, LPVOID /*reserved*/) {
  if (reason == DLL_PROCESS_ATTACH) framescope::shim::start();
  return TRUE;
}
