#ifdef _WIN32

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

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

/// The only handles that a child gets. With all that can be inherited, it would hold our outputs open, and Windows
/// would then refuse to rename them.
class InheritedHandles {
 public:
  InheritedHandles() {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    storage_.resize(size);
    InitializeProcThreadAttributeList(list(), 1, 0, &size);
  }
  InheritedHandles(const InheritedHandles&) = delete;
  InheritedHandles& operator=(const InheritedHandles&) = delete;
  ~InheritedHandles() { DeleteProcThreadAttributeList(list()); }

  /// Gives the handle's number, which is the same in the child.
  uintptr_t add(const Handle& handle) {
    SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return reinterpret_cast<uintptr_t>(handles_.emplace_back(handle.get()));
  }

  LPPROC_THREAD_ATTRIBUTE_LIST finish() {
    UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles_.data(),
                              handles_.size() * sizeof(HANDLE), nullptr, nullptr);
    return list();
  }

 private:
  LPPROC_THREAD_ATTRIBUTE_LIST list() { return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data()); }

  std::vector<char> storage_;
  std::vector<HANDLE> handles_;
};

Handle openForChild(const wchar_t* name, DWORD access, DWORD creation) {
  HANDLE file = CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, creation, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) throw browserError("cannot open {} for a new process", pathText(name));
  return Handle(file);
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

  /// An anonymous pipe cannot be waited on, and polling would cost each answer a tick of the system's timer.
  void listen() {
    std::vector<char> buffer(1 << 18);
    for (bool more = true; more; arrived.notify_one()) {
      DWORD size = 0;
      more = ReadFile(reader.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr);
      const std::lock_guard lock(mutex);
      received.append(buffer.data(), size);
      open = more;
    }
  }

  std::mutex mutex;
  std::condition_variable arrived;
  std::string received;
  bool open = true;
  std::thread listener;
};

Process::Process(const ProcessOptions& options) : state_(std::make_unique<State>()) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | (options.mayStartServer ? JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK : 0);
  SetInformationJobObject(state_->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

  std::vector<std::string> words = options.arguments;
  words.insert(words.begin(), pathText(options.executable));
  InheritedHandles inherited;
  Handle theirReader;
  Handle theirWriter;
  if (options.devToolsPipes) {
    std::tie(theirReader, state_->writer) = makePipe();
    std::tie(state_->reader, theirWriter) = makePipe();
    words.push_back(
        fmt::format("--remote-debugging-io-pipes={},{}", inherited.add(theirReader), inherited.add(theirWriter)));
  }
  std::wstring line = wide(commandLineText(words));
  const Handle nothing = openForChild(L"NUL", GENERIC_READ, OPEN_EXISTING);
  const Handle log = options.logFile.empty() ? openForChild(L"NUL", GENERIC_WRITE, OPEN_EXISTING)
                                             : openForChild(options.logFile.c_str(), GENERIC_WRITE, CREATE_ALWAYS);
  inherited.add(nothing);
  inherited.add(log);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = nothing.get(),
                                         .hStdOutput = log.get(),
                                         .hStdError = log.get()},
                         .lpAttributeList = inherited.finish()};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(
          nullptr, line.data(), nullptr, nullptr, TRUE,
          CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
          environmentBlock(options.environment).data(), nullptr, &startup.StartupInfo, &started)) {
    throw browserError("cannot start {}: {}", pathText(options.executable),
                       std::system_category().message(static_cast<int>(GetLastError())));
  }
  state_->process.reset(started.hProcess);
  const Handle thread(started.hThread);
  if (!AssignProcessToJobObject(state_->job.get(), started.hProcess)) {
    TerminateProcess(started.hProcess, 1);
    throw browserError("cannot put {} in a job, without which it could outlive us", pathText(options.executable));
  }
  ResumeThread(thread.get());
  if (options.devToolsPipes) state_->listener = std::thread([this] { state_->listen(); });
}

Process::~Process() {
  TerminateJobObject(state_->job.get(), 1);
  // Files cannot be removed while any process of the job holds them.
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION info{};
  for (int round = 0; round < 500; ++round, Sleep(10)) {
    QueryInformationJobObject(state_->job.get(), JobObjectBasicAccountingInformation, &info, sizeof info, nullptr);
    if (info.ActiveProcesses == 0) break;
  }
  if (!state_->listener.joinable()) return;
  CancelIoEx(state_->reader.get(), nullptr);
  state_->listener.join();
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
  // A blocking write is safe because Chromium reads on a thread of its own.
  DWORD sent = 0;
  const auto size = static_cast<DWORD>(std::min<size_t>(outgoing.size(), 1 << 20));
  if (size > 0 && !WriteFile(state_->writer.get(), outgoing.data(), size, &sent, nullptr)) return false;
  outgoing.remove_prefix(sent);
  std::unique_lock lock(state_->mutex);
  const auto hasNews = [&] { return !state_->received.empty() || !state_->open; };
  // A descendant may hold the pipe open after the child has died.
  if (sent == 0 && !state_->arrived.wait_for(lock, timeout, hasNews)) return !wait({});
  const bool open = state_->open || !state_->received.empty();
  incoming += std::exchange(state_->received, {});
  return open;
}

}  // namespace framescope

#endif
