// Starts a browser with the shim in it, and ends with it. It needs only framescope_shim.dll beside it.
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "d3d12/inject.hpp"

namespace {

constexpr const char* kUsage = R"(usage: framescope-launch [BROWSER.exe] [FLAG...] [URL]

Starts Chrome, Chromium or Edge so that GPU profilers see a present for each WebGPU frame, and debug groups as markers.
BROWSER.exe may be left out before a flag if FRAMESCOPE_BROWSER names it. Pass --user-data-dir=FOLDER, or a browser
that is already running takes over. The GPU process's sandbox is off: open only pages that you trust.
)";

/// The command line as it came, after the program's name.
std::wstring ownArguments() {
  const std::wstring line = GetCommandLineW();
  const size_t nameEnd = line.find_first_of(L" \t", line.starts_with(L'"') ? line.find(L'"', 1) : 0);
  const size_t start = line.find_first_not_of(L" \t", nameEnd);
  return start == std::wstring::npos ? L"" : line.substr(start);
}

int fail(const char* what) {
  std::fprintf(stderr, "framescope-launch: %s (Windows error %lu)\n", what, GetLastError());
  return 3;
}

}  // namespace

int main() {
  using namespace framescope::shim;
  std::wstring line = ownArguments();
  const wchar_t* browser = _wgetenv(L"FRAMESCOPE_BROWSER");
  const bool startsWithFlag = line.starts_with(L'-') || line.starts_with(L"\"-");
  if (line.empty() || line == L"--help" || (startsWithFlag && !browser)) {
    std::fputs(kUsage, stderr);
    return 2;
  }
  if (startsWithFlag) line = L'"' + std::wstring(browser) + L"\" " + line;
  line += L" --disable-gpu-sandbox";

  STARTUPINFOW startup{};
  GetStartupInfoW(&startup);
  PROCESS_INFORMATION child{};
  // It inherits our handles, among which may be DevTools pipes.
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr, &startup,
                      &child)) {
    return fail("cannot start the browser. Give the whole path of its .exe file");
  }
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, child.hProcess);
  if (!inject(child.hProcess, std::filesystem::path(pathOf(nullptr)).replace_filename("framescope_shim.dll"))) {
    const int status = fail(
        "cannot load framescope_shim.dll into the browser. Keep it beside the launcher, and use a "
        "browser for x64");
    TerminateProcess(child.hProcess, status);
    return status;
  }
  ResumeThread(child.hThread);
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
