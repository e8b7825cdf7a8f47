#include "mcp/inbox.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "base/terminal.hpp"

namespace framescope::mcp {

struct Inbox::State {
  void read() {
    std::string line;
    for (std::string piece; !(piece = readIn()).empty();) {
      for (const char letter : piece) {
        if (letter == '\n') add(std::exchange(line, {}), false);
        if (letter != '\n' && line.size() <= kMostLineBytes) line += letter;
      }
    }
    add(line, true);
  }

  void add(std::string line, bool isLast) {
    const std::lock_guard lock(mutex);
    if (line.find_first_not_of(" \t\r") != std::string::npos) lines.push_back(std::move(line));
    ended = isLast;
    arrived.notify_one();
  }

  std::mutex mutex;
  std::condition_variable arrived;
  std::deque<std::string> lines;
  bool ended = false;
};

Inbox::Inbox() : state_(std::make_shared<State>()) {
  std::thread([state = state_] { state->read(); }).detach();
}

std::optional<std::string> Inbox::next(std::chrono::milliseconds timeout) {
  std::unique_lock lock(state_->mutex);
  if (!state_->arrived.wait_for(lock, timeout, [&] { return !state_->lines.empty(); })) return std::nullopt;
  std::string line = std::move(state_->lines.front());
  state_->lines.pop_front();
  return line;
}

bool Inbox::ended() const {
  const std::lock_guard lock(state_->mutex);
  return state_->ended && state_->lines.empty();
}

}  // namespace framescope::mcp
