#pragma once

#include <string>

#include <windows.h>

namespace framescope::shim {

/// Of a loaded module, or with null of the program.
std::wstring pathOf(HMODULE module);

/// Loads a library into a process that was started suspended, before any of its own code runs.
bool inject(HANDLE process, const std::wstring& library);

}  // namespace framescope::shim
