#include "record/reported_errors.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "browser/page_log.hpp"

namespace framescope::record {
namespace {

constexpr size_t kMostReported = 100;
constexpr size_t kLongestMessage = 2000;

capture::Stack stackIn(const Json& details) {
  const auto placeOf = [](const Json& frame) {
    return capture::StackFrame{frame.value("functionName", ""), frame.value("url", ""),
                               frame.value("lineNumber", 0U) + 1, frame.value("columnNumber", 0U) + 1};
  };
  capture::Stack stack;
  if (details.contains("stackTrace")) {
    for (const Json& frame : details["stackTrace"].at("callFrames")) stack.push_back(placeOf(frame));
  }
  if (stack.empty() && details.contains("url") && details.contains("columnNumber")) stack.push_back(placeOf(details));
  return stack;
}

/// Without the address of its context. Empty for a remark on performance, which comes the same way.
std::string glErrorIn(const std::string& text) {
  if (text.find("WebGL") == std::string::npos) return "";
  for (const char* name : {"GL_INVALID_", "GL_OUT_OF_MEMORY", "INVALID_", "OUT_OF_MEMORY", "CONTEXT_LOST"}) {
    if (const size_t at = text.find(name); at != std::string::npos) return text.substr(at);
  }
  return "";
}

}  // namespace

void ReportedErrors::handle(const std::string& method, const Json& params, const std::string& sessionId) {
  Reported reported{.sessionId = sessionId};
  if (method == "Runtime.exceptionThrown") {
    Json details = params.at("exceptionDetails");
    reported.stack = stackIn(details);
    details.erase("url");
    reported.error = {"exception", browser::describeException(details), params.value("timestamp", 0.0)};
  } else if (method == "Log.entryAdded") {
    const Json& entry = params.at("entry");
    if (entry.value("source", "") == "worker") return;
    reported.stack = stackIn(entry);
    reported.error = {"gl", glErrorIn(entry.value("text", "")), entry.value("timestamp", 0.0)};
  }
  std::string& message = reported.error.message;
  if (message.empty()) return;
  message.resize(std::min(message.size(), kLongestMessage));
  const auto known = std::ranges::find_if(all_, [&](const Reported& each) { return each.error.message == message; });
  if (known != all_.end()) {
    ++known->error.count;
  } else if (all_.size() < kMostReported) {
    all_.push_back(std::move(reported));
  }
}

}  // namespace framescope::record
