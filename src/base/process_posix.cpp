#ifndef _WIN32

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach/machine.h>
#include <sys/sysctl.h>
#endif

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/process.hpp"

extern char** environ;

namespace framescope {

class Descriptor {
 public:
  Descriptor() = default;
  /// Moves `raw` above the numbers that a child's descriptors are mapped onto, where no child inherits it.
  explicit Descriptor(int raw) : number_(fcntl(raw, F_DUPFD_CLOEXEC, 10)) {
    if (number_ < 0) throw browserError("cannot open a file or pipe for a new process: {}", std::strerror(errno));
    close(raw);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  int get() const { return number_; }

 private:
  int number_ = -1;
};

namespace {

// Reads the child's process group, then waits for its input to end, which happens however we end. A dying process may
// still write a file, hence the second try.
constexpr const char* kGuardianScript = R"(
trap '' HUP INT TERM
PATH=/bin:/usr/bin:$PATH
read -r group
read -r never
[ -z "$group" ] || kill -s KILL -- "-$group"
[ -z "$1" ] || rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }
)";

/// Sockets, unlike pipes, can be written with no risk of SIGPIPE.
std::pair<Descriptor, Descriptor> socketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw browserError("cannot make a pipe: {}", std::strerror(errno));
  }
  constexpr int kBufferSize = 1 << 20;
  for (const int end : ends) setsockopt(end, SOL_SOCKET, SO_SNDBUF, &kBufferSize, sizeof kBufferSize);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

/// Under Rosetta a child would be translated too, and a translated browser runs scripts several times more slowly.
void preferNativeCode([[maybe_unused]] posix_spawnattr_t& attributes) {
#ifdef __APPLE__
  int translated = 0;
  size_t size = sizeof translated;
  if (sysctlbyname("sysctl.proc_translated", &translated, &size, nullptr, 0) != 0 || translated == 0) return;
  std::array<cpu_type_t, 2> kinds{CPU_TYPE_ARM64, CPU_TYPE_ANY};
  posix_spawnattr_setbinpref_np(&attributes, kinds.size(), kinds.data(), &size);
#endif
}

/// Starts a process group, which a terminal's Ctrl-C does not reach. `descriptors` become the child's 0, 1, 2...
pid_t spawnGroup(std::vector<std::string> words, std::vector<std::string> environment,
                 const std::vector<int>& descriptors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (size_t i = 0; i < descriptors.size(); ++i) posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  preferNativeCode(attributes);
  pid_t id = 0;
  const int failure = posix_spawnp(&id, words[0].c_str(), &actions, &attributes, pointersTo(words).data(),
                                   pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw browserError("cannot start {}: {}", words[0], std::strerror(failure));
  return id;
}

void reap(pid_t id) {
  while (id > 0 && waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

bool runningAsRoot() { return geteuid() == 0; }

std::optional<std::string> environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

struct Process::State {
  pid_t child = 0;
  pid_t guardian = 0;
  Descriptor lifeline;
  Descriptor channel;
  std::vector<char> buffer = std::vector<char>(1 << 18);

  ~State() {
    if (child > 0) kill(-child, SIGKILL);
    lifeline = Descriptor();
    // The child is reaped last, so that its group's number cannot have passed to another when the guardian uses it.
    reap(guardian);
    reap(child);
  }
};

Process::Process(const ProcessOptions& options) : state_(std::make_unique<State>()) {
  const Descriptor null(open("/dev/null", O_RDWR));
  const Descriptor log(open(options.logFile.empty() ? "/dev/null" : options.logFile.c_str(),
                            O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600));
  Descriptor theirs;
  std::tie(state_->lifeline, theirs) = socketPair();
  state_->guardian = spawnGroup({"/bin/sh", "-c", kGuardianScript, "guardian", options.scratchFolder.string()},
                                environmentWith({}), {theirs.get(), null.get(), null.get()});

  std::vector<int> descriptors = {null.get(), log.get(), log.get()};
  if (options.devToolsPipes) {
    std::tie(state_->channel, theirs) = socketPair();
    fcntl(state_->channel.get(), F_SETFL, O_NONBLOCK);
    descriptors.resize(5, theirs.get());
  }
  std::vector<std::string> words = options.arguments;
  words.insert(words.begin(), options.executable.string());
  state_->child = spawnGroup(std::move(words), environmentWith(options.environment), descriptors);
  const std::string line = fmt::format("{}\n", state_->child);
  send(state_->lifeline.get(), line.data(), line.size(), MSG_NOSIGNAL);
}

Process::~Process() = default;

int Process::id() const { return state_->child; }

std::optional<int> Process::wait(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (true) {
    siginfo_t info{};
    if (waitid(P_PID, state_->child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
      return info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
    }
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    sleepFor(std::chrono::milliseconds(5));
  }
}

bool Process::exchange(std::string_view& outgoing, std::string& incoming, std::chrono::milliseconds timeout) {
  pollfd watched{state_->channel.get(), static_cast<short>(outgoing.empty() ? POLLIN : POLLIN | POLLOUT), 0};
  // A descendant may hold the pipe open after the child has died.
  if (poll(&watched, 1, static_cast<int>(timeout.count())) <= 0) return !wait({});
  if (watched.revents & POLLOUT) {
    const ssize_t sent = send(watched.fd, outgoing.data(), outgoing.size(), MSG_NOSIGNAL);
    if (sent > 0) outgoing.remove_prefix(sent);
  }
  const ssize_t received = read(watched.fd, state_->buffer.data(), state_->buffer.size());
  if (received > 0) incoming.append(state_->buffer.data(), received);
  return received > 0 || (received < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace framescope

#endif
