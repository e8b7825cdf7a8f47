#pragma once

#include <functional>
#include <memory>

namespace framescope {

/// A thread with as much stack as the main one, which the parsers' limits on depth count on. A std::thread has 512 KiB
/// on macOS. The destructor waits for it.
class Thread {
 public:
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope
