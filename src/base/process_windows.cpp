#ifdef _WIN32

#include <algorithm>
#include <system_error>

#include <windows.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/program.hpp"

namespace framescope {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

namespace {

std::wstring wide(std::string_view text) { return pathFromText(text).native(); }

/// Windows wants the names sorted, and takes no note of their case.
std::wstring environmentBlock(const std::map<std::string, std::string>& added) {
  const auto before = [](const std::wstring& a, const std::wstring& b) { return _wcsicmp(a.c_str(), b.c_str()) < 0; };
  std::map<std::wstring, std::wstring, decltype(before)> entries(before);
  for (const auto& [name, value] : added) entries.emplace(wide(name), wide(fmt::format("{}={}", name, value)));
  wchar_t* own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != 0; entry += wcslen(entry) + 1) {
    // The names that hold each drive's current folder begin with '='.
    entries.emplace(std::wstring(entry, 1 + wcscspn(entry + 1, L"=")), entry);
  }
  FreeEnvironmentStringsW(own);
  std::wstring block;
  for (const auto& [name, entry] : entries) block.append(entry).push_back(L'\0');
  return block;
}

/// Returns the end to read and the end to write.
std::pair<Handle, Handle> makePipe() {
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (!CreatePipe(&reader, &writer, nullptr, 1 << 20)) throw browserError("cannot make a pipe");
  return {Handle(reader), Handle(writer)};
}

uintptr_t inheritable(const Handle& handle) {
  SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return reinterpret_cast<uintptr_t>(handle.get());
}

}  // namespace

bool runningAsRoot() { return false; }

std::optional<std::string> environmentVariable(const char* name) {
  // getenv gives the local code page, which lacks most letters.
  const wchar_t* value = _wgetenv(wide(name).c_str());
  if (value == nullptr || *value == 0) return std::nullopt;
  return pathText(value);
}

struct Process::State {
  Handle job{CreateJobObjectW(nullptr, nullptr)};
  Handle process;
  Handle reader;
  Handle writer;
};

Process::Process(const ProcessOptions& options) : state_(std::make_unique<State>()) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(state_->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

  std::vector<std::string> words = options.arguments;
  words.insert(words.begin(), pathText(options.executable));
  Handle theirReader;
  Handle theirWriter;
  if (options.devToolsPipes) {
    std::tie(theirReader, state_->writer) = makePipe();
    std::tie(state_->reader, theirWriter) = makePipe();
    words.push_back(
        fmt::format("--remote-debugging-io-pipes={},{}", inheritable(theirReader), inheritable(theirWriter)));
  }
  std::wstring line = wide(commandLineText(words));
  const Handle log(CreateFileW(options.logFile.empty() ? L"NUL" : options.logFile.c_str(), GENERIC_WRITE,
                               FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, CREATE_ALWAYS, 0, nullptr));
  inheritable(log);
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  startup.hStdOutput = startup.hStdError = log.get();
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                      CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT,
                      environmentBlock(options.environment).data(), nullptr, &startup, &started)) {
    throw browserError("cannot start {}: {}", pathText(options.executable),
                       std::system_category().message(static_cast<int>(GetLastError())));
  }
  state_->process.reset(started.hProcess);
  AssignProcessToJobObject(state_->job.get(), started.hProcess);
  ResumeThread(Handle(started.hThread).get());
}

Process::~Process() {
  TerminateJobObject(state_->job.get(), 1);
  // Files cannot be removed while any process of the job holds them.
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION info{};
  for (int round = 0; round < 500; ++round, Sleep(10)) {
    QueryInformationJobObject(state_->job.get(), JobObjectBasicAccountingInformation, &info, sizeof info, nullptr);
    if (info.ActiveProcesses == 0) break;
  }
}

int Process::id() const { return static_cast<int>(GetProcessId(state_->process.get())); }

std::optional<int> Process::wait(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (WaitForSingleObject(state_->process.get(), 0) != WAIT_OBJECT_0) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    sleepFor(std::chrono::milliseconds(5));
  }
  DWORD status = 0;
  GetExitCodeProcess(state_->process.get(), &status);
  return static_cast<int>(status & 0x7fffffff);
}

bool Process::exchange(std::string_view& outgoing, std::string& incoming, std::chrono::milliseconds timeout) {
  // Anonymous pipes cannot be waited on. A blocking write is safe because Chromium reads on a thread of its own.
  DWORD sent = 0;
  const auto size = static_cast<DWORD>(std::min<size_t>(outgoing.size(), 1 << 20));
  if (size > 0 && !WriteFile(state_->writer.get(), outgoing.data(), size, &sent, nullptr)) return false;
  outgoing.remove_prefix(sent);
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  DWORD waiting = 0;
  for (;; Sleep(1)) {
    if (!PeekNamedPipe(state_->reader.get(), nullptr, 0, nullptr, &waiting, nullptr)) return false;
    if (waiting > 0) break;
    if (sent > 0 || std::chrono::steady_clock::now() >= deadline) return true;
  }
  const size_t start = incoming.size();
  incoming.resize(start + waiting);
  const bool open = ReadFile(state_->reader.get(), incoming.data() + start, waiting, &waiting, nullptr);
  incoming.resize(start + waiting);
  return open;
}

}  // namespace framescope

#endif
