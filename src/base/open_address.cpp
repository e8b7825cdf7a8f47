#include "base/open_address.hpp"

#ifdef _WIN32
#include <windows.h>
// This needs the types of windows.h.
#include <shellapi.h>

namespace framescope {

bool openAddress(const std::string& address) {
  constexpr INT_PTR kLastErrorCode = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
         kLastErrorCode;
}

}  // namespace framescope

#else
#include <array>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "base/process.hpp"

extern char** environ;

namespace framescope {

bool openAddress(const std::string& address) {
  std::string opener = kSystem == System::MacOs ? "open" : "xdg-open", argument = address;
  const std::array<char*, 3> words{opener.data(), argument.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  // In a group of its own, so that the Ctrl-C that ends us spares the browser.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const bool started = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (started) std::thread([id] { waitpid(id, nullptr, 0); }).detach();
  return started;
}

}  // namespace framescope

#endif
