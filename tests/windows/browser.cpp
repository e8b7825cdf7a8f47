// Stands in for chrome.exe, which does all its work in a library that it loads later.
#include "d3d12/redirect.hpp"

int main() { return framescope::shim::exportOf<int (*)()>(LoadLibraryW(L"chrome.dll"), "ChromeMain")(); }
