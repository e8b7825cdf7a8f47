#include "base/interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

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

}  // namespace

void catchInterrupts() {
  std::signal(SIGINT, onSignal);
  std::signal(SIGTERM, onSignal);
#ifndef _WIN32
  // Under nohup, a hang-up is meant to be ignored.
  if (std::signal(SIGHUP, onSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted() { return signalCount > signalsAnswered; }

void finishDespiteInterrupt() { signalsAnswered = signalCount.load(); }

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
