#include "d3d12/redirect.hpp"

#include <cstdint>
#include <cstring>

namespace framescope::shim {
namespace {

template <typename T>
T* within(HMODULE module, size_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<char*>(module) + offset);
}

const IMAGE_OPTIONAL_HEADER& headerOf(HMODULE module) {
  return within<IMAGE_NT_HEADERS>(module, within<IMAGE_DOS_HEADER>(module, 0)->e_lfanew)->OptionalHeader;
}

/// An export is a 32-bit offset from its module, so it needs a jump that lies close behind that. Gives the jump's
/// offset, or 0.
DWORD placeJump(HMODULE module, void* target) {
  constexpr size_t kStep = 1 << 16;
  for (size_t offset = (headerOf(module).SizeOfImage / kStep + 1) * kStep; offset < (size_t{1} << 31);
       offset += kStep) {
    void* page = VirtualAlloc(within<char>(module, offset), kStep, MEM_RESERVE | MEM_COMMIT, PAGE_EXECUTE_READ);
    if (!page) continue;
    // jmp [rip], and the address.
    uint8_t code[14] = {0xff, 0x25};
    std::memcpy(code + 6, &target, sizeof target);
    overwrite(page, code, sizeof code);
    FlushInstructionCache(GetCurrentProcess(), page, sizeof code);
    return static_cast<DWORD>(offset);
  }
  return 0;
}

void redirectImports(HMODULE importer, void* original, void* replacement) {
  const DWORD table = headerOf(importer).DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  for (auto* library = within<IMAGE_IMPORT_DESCRIPTOR>(importer, table); table && library->Name; ++library) {
    for (auto* slot = within<void*>(importer, library->FirstThunk); *slot; ++slot) {
      if (*slot == original) overwrite(slot, &replacement, sizeof replacement);
    }
  }
}

}  // namespace

void overwrite(void* place, const void* bytes, size_t size) {
  DWORD before = 0;
  // The page may also hold code that another thread is running.
  if (!VirtualProtect(place, size, PAGE_EXECUTE_READWRITE, &before)) return;
  std::memcpy(place, bytes, size);
  VirtualProtect(place, size, before, &before);
}

bool redirect(HMODULE module, const char* name, void* replacement) {
  void* original = exportOf<void*>(module, name);
  const DWORD jump = original ? placeJump(module, replacement) : 0;
  if (!jump) return false;
  redirectImports(GetModuleHandleW(nullptr), original, replacement);
  const auto& exports = *within<IMAGE_EXPORT_DIRECTORY>(
      module, headerOf(module).DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
  for (DWORD index = 0; index < exports.NumberOfNames; ++index) {
    if (std::strcmp(within<char>(module, within<DWORD>(module, exports.AddressOfNames)[index]), name) != 0) continue;
    const WORD ordinal = within<WORD>(module, exports.AddressOfNameOrdinals)[index];
    overwrite(within<DWORD>(module, exports.AddressOfFunctions) + ordinal, &jump, sizeof jump);
  }
  return true;
}

}  // namespace framescope::shim
