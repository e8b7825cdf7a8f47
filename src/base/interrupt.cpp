#include "base/interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

#include "base/error.hpp"
#include "base/task.hpp"

namespace framescope {

namespace {

std::atomic<int> signalCount = 0;
std::atomic<int> signalsAnswered = 0;

void onSignal(int number) {
  if (++signalCount >= 3) std::_Exit(static_cast<int>(ExitStatus::Interrupted));
  // Windows resets a handler before calling it.
  std::signal(number, onSignal);
}

#ifndef _WIN32
/// npm's launcher holds the other end of descriptor 3, and lets go of it when it is signalled or killed. Passing
/// signals on instead would double a terminal's Ctrl-C, which reaches us both.
void followLauncher() {
  constexpr const char* kVariable = "FRAMESCOPE_LAUNCHED";
  constexpr int kLifeline = 3;
  if (std::getenv(kVariable) == nullptr || fcntl(kLifeline, F_SETFD, FD_CLOEXEC) != 0) return;
  unsetenv(kVariable);
  std::thread([] {
    char never = 0;
    if (read(kLifeline, &never, 1) != 0) return;
    int none = 0;
    signalCount.compare_exchange_strong(none, 1);
  }).detach();
}
#endif

}  // namespace

void catchInterrupts() {
  std::signal(SIGINT, onSignal);
  std::signal(SIGTERM, onSignal);
#ifdef _WIN32
  std::signal(SIGBREAK, onSignal);
#else
  followLauncher();
  // Under nohup, a hang-up is meant to be ignored.
  if (std::signal(SIGHUP, onSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted() { return signalCount > signalsAnswered; }

void finishDespiteInterrupt() {
  // Under a Task, the signal is for the server that runs it.
  if (!Task::current()) signalsAnswered = signalCount.load();
}

void throwIfInterrupted() {
  if (interrupted()) throw Error(ExitStatus::Interrupted, "interrupted");
  if (const Task* task = Task::current(); task && task->cancelled()) throw Error(ExitStatus::Interrupted, "cancelled");
}

void sleepFor(std::chrono::milliseconds duration) {
  const auto end = std::chrono::steady_clock::now() + duration;
  for (auto now = end - duration; now < end; now = std::chrono::steady_clock::now()) {
    throwIfInterrupted();
    std::this_thread::sleep_until(std::min(end, now + std::chrono::milliseconds(50)));
  }
}

}  // namespace framescope
