#pragma once

#include <string>

#include "base/error.hpp"

namespace framescope::frame {

/// The GPU refused a call, with the browser's message. The player is still good.
class ReplayError : public Error {
 public:
  explicit ReplayError(const std::string& message) : Error(ExitStatus::BrowserFailed, message) {}
};

/// A replay ran past its limit, and was ended. The player has been started again, and is good.
class ReplayTimeout : public ReplayError {
 public:
  using ReplayError::ReplayError;
};

/// Whether an error is Ctrl-C or the loss of the GPU, after which what has been measured still holds.
inline bool stopsMeasuring(const Error& error) {
  return error.status() == ExitStatus::Interrupted ||
         (error.status() == ExitStatus::BrowserFailed && !dynamic_cast<const ReplayError*>(&error));
}

}  // namespace framescope::frame
