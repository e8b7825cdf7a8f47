#pragma once

#include <optional>
#include <string>
#include <vector>

#include "browser/connection.hpp"
#include "timeline/recording.hpp"

namespace framescope::record {

/// Records what the browser's GPU process does. The names that it looks for are Chromium's own, and may change.
class BrowserTrace {
 public:
  enum class Subject {
    /// By the wall clock. Each submit adds a few events.
    Compiles,
    /// The processor time in which it decodes and checks the page's calls. Each flush adds dozens of events, which
    /// slows a page that makes many.
    Calls,
  };

  /// A browser that refuses, as one that is tracing already does, gives no spans.
  BrowserTrace(browser::Connection& connection, Subject subject);
  BrowserTrace(const BrowserTrace&) = delete;
  BrowserTrace& operator=(const BrowserTrace&) = delete;
  ~BrowserTrace();

  /// They start by the browser's monotonic clock.
  std::vector<timeline::Span> finish();

 private:
  void add(const Json& event);

  browser::Connection& connection_;
  Subject subject_;
  bool running_ = false;
  bool complete_ = false;
  std::vector<timeline::Span> spans_;
  browser::Connection::Subscription subscription_;
};

}  // namespace framescope::record
