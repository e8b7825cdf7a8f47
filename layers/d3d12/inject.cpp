#include "d3d12/inject.hpp"

#include "d3d12/redirect.hpp"

namespace framescope::shim {

std::wstring pathOf(HMODULE module) {
  std::wstring path(1 << 15, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

bool inject(HANDLE process, const std::wstring& library) {
  constexpr DWORD kTimeoutMs = 30'000;
  const size_t size = (library.size() + 1) * sizeof(wchar_t);
  void* name = VirtualAllocEx(process, nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!name || !WriteProcessMemory(process, name, library.c_str(), size, nullptr)) return false;
  // kernel32 lies at the same address in every process.
  const auto load = exportOf<LPTHREAD_START_ROUTINE>(GetModuleHandleW(L"kernel32.dll"), "LoadLibraryW");
  HANDLE thread = CreateRemoteThread(process, nullptr, 0, load, name, 0, nullptr);
  if (!thread) return false;
  DWORD loaded = 0;
  if (WaitForSingleObject(thread, kTimeoutMs) == WAIT_OBJECT_0) GetExitCodeThread(thread, &loaded);
  CloseHandle(thread);
  return loaded != 0;
}

}  // namespace framescope::shim
