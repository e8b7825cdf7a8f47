#pragma once

#include <windows.h>

namespace framescope::shim {

/// Null if the module is not loaded, or lacks the function.
template <typename Function>
Function exportOf(HMODULE module, const char* name) {
  return module ? reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(module, name))) : nullptr;
}

/// Writes to memory that may be read-only.
void overwrite(void* place, const void* bytes, size_t size);

/// Makes the program's own imports of a function, and all later look-ups of it, lead to `replacement`. Other modules
/// that are already loaded, this one among them, keep the original. x64 only.
bool redirect(HMODULE module, const char* name, void* replacement);

}  // namespace framescope::shim
