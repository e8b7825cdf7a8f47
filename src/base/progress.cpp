// The status line of a long job.
#include <chrono>

#include <fmt/format.h>

#include "base/task.hpp"
#include "base/terminal.hpp"

namespace framescope {
namespace {

void drawStatus(std::string_view text) { showStatus(truncateToWidth(text, terminalWidth(Stream::Err) - 1)); }

}  // namespace

void Progress::stage(std::string_view name) {
  if (Task* task = Task::current()) return task->setStage(name);
  if (stage_ == printable(name)) return;
  stage_ = printable(name);
  drawn_ = {};
  if (isTerminal(Stream::Err)) {
    drawStatus(stage_);
  } else {
    note(stage_);
  }
}

void Progress::update(std::string_view detail) {
  if (Task* task = Task::current()) return task->setDetail(detail);
  const auto now = std::chrono::steady_clock::now();
  if (!isTerminal(Stream::Err) || now - drawn_ < std::chrono::milliseconds(80)) return;
  drawn_ = now;
  drawStatus(stage_ + "  " + styled(printable(detail), Style::Dim, Stream::Err));
}

void Progress::update(size_t done, size_t total) {
  constexpr size_t kCells = 20;
  std::string bar;
  for (size_t cell = 0; cell < kCells; ++cell) bar += cell * total < done * kCells ? "█" : "░";
  update(fmt::format("{} {}/{}", bar, done, total));
}

void Progress::finish() {
  if (!stage_.empty()) showStatus("");
  stage_.clear();
}

}  // namespace framescope
