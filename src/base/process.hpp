#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framescope {

enum class System { Linux, MacOs, Windows };
#if defined(_WIN32)
inline constexpr System kSystem = System::Windows;
#elif defined(__APPLE__)
inline constexpr System kSystem = System::MacOs;
#else
inline constexpr System kSystem = System::Linux;
#endif

/// Nothing if it is unset or empty.
std::optional<std::string> environmentVariable(const char* name);
/// The folders of a variable such as PATH.
std::vector<std::filesystem::path> splitPathList(std::string list, System system = kSystem);

/// Looks on PATH, unless the name has a folder in it.
std::optional<std::filesystem::path> findProgram(const std::filesystem::path& name);
bool runningAsRoot();

struct ProcessOptions {
  std::filesystem::path executable;
  std::vector<std::string> arguments;
  /// Added to our own.
  std::map<std::string, std::string> environment;
  /// Takes standard output and error; if empty, they are dropped.
  std::filesystem::path logFile;
  /// Gives the child a pipe each way, as Chromium's --remote-debugging-pipe expects them.
  bool devToolsPipes = false;
  /// Removed after the child, should we be killed outright (POSIX only).
  std::filesystem::path scratchFolder;
  /// Lets a server that the child starts live on, as adb's does. On POSIX such a server leaves the group by itself.
  bool mayStartServer = false;
};

/// A child process. It and its descendants end with this object, or with us however we end.
class Process {
 public:
  /// Throws Error(BrowserFailed) if it cannot start.
  explicit Process(const ProcessOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const;
  /// The exit status, or minus the signal that ended it; nothing if it still runs after `timeout`.
  std::optional<int> wait(std::chrono::milliseconds timeout);

  /// Waits up to `timeout` for either pipe, writes what fits of `outgoing` and drops that from the view, and appends
  /// what has come to `incoming`. False once the child has closed its end.
  bool exchange(std::string_view& outgoing, std::string& incoming, std::chrono::milliseconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope
