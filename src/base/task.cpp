#include "base/task.hpp"

namespace framescope {
namespace {

thread_local Task* currentTask = nullptr;

}  // namespace

Task::Scope::Scope(Task& task) { currentTask = &task; }
Task::Scope::~Scope() { currentTask = nullptr; }

Task* Task::current() { return currentTask; }

void Task::setStage(std::string_view stage) {
  const std::lock_guard lock(mutex_);
  status_ = {std::string(stage), {}};
}

void Task::setDetail(std::string_view detail) {
  const std::lock_guard lock(mutex_);
  status_.detail = detail;
}

void Task::addWarning(std::string_view text) {
  const std::lock_guard lock(mutex_);
  warnings_.emplace_back(text);
}

std::vector<std::string> Task::warnings() const {
  const std::lock_guard lock(mutex_);
  return warnings_;
}

Task::Status Task::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

}  // namespace framescope
