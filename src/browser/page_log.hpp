#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"

namespace framescope::browser {

/// An exception's message and where it was thrown, from DevTools' ExceptionDetails.
std::string describeException(const Json& details);

/// Follows a tab's events for its errors and its open requests.
class PageLog {
 public:
  void handle(const std::string& method, Json& params, const std::string& sessionId);
  /// Forgets the requests of a session that has gone, or of all sessions.
  void dropRequests(const std::string& sessionId = {});

  bool networkIdle(std::chrono::milliseconds quiet) const;
  const std::vector<std::string>& errors() const { return errors_; }

 private:
  struct Request {
    std::string url;
    std::string sessionId;
  };

  void handleNetwork(const std::string& method, Json& params, const std::string& sessionId);
  void addError(const std::string& text);

  std::map<std::string, Request> requests_;
  std::set<std::string> sharedWorkers_;
  std::chrono::steady_clock::time_point lastActivity_ = std::chrono::steady_clock::now();
  std::vector<std::string> errors_;
};

}  // namespace framescope::browser
