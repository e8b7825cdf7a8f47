#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace framescope {

/// Work on one thread that others can watch and cancel. While a Scope lives, that thread's Progress reports to the task
/// instead of the terminal, and throwIfInterrupted also throws once the task is cancelled.
class Task {
 public:
  struct Status {
    std::string stage;
    std::string detail;
  };

  class Scope {
   public:
    explicit Scope(Task& task);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
  };

  /// This thread's, or null.
  static Task* current();

  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

  void setStage(std::string_view stage);
  void setDetail(std::string_view detail);
  Status status() const;

  void addWarning(std::string_view text);
  std::vector<std::string> warnings() const;

 private:
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  Status status_;
  std::vector<std::string> warnings_;
};

}  // namespace framescope
