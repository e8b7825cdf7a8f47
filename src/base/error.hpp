#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

namespace framescope {

/// The program's exit statuses.
enum class ExitStatus { Done = 0, CheckFailed = 1, BadInput = 2, BrowserFailed = 3, Interrupted = 130 };

/// A failure that ends the job. Its message names the cause and, where there is one, the cure.
class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// Bad usage, or a file or page that cannot be used.
template <typename... Args>
Error inputError(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitStatus::BadInput, fmt::format(format, std::forward<Args>(args)...)};
}

/// A failure of the browser or the GPU.
template <typename... Args>
Error browserError(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitStatus::BrowserFailed, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace framescope
