#include "browser/page_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json.hpp"

namespace framescope::browser {

namespace {

constexpr size_t kMaxErrors = 8;
constexpr size_t kMaxErrorLength = 400;

std::string describeObject(const Json& object) {
  if (!object.contains("value")) return object.value("description", object.value("type", ""));
  return object["value"].is_string() ? object["value"].get<std::string>() : toText(object["value"]);
}

}  // namespace

std::string describeException(const Json& details) {
  std::string text = details.contains("exception") ? describeObject(details["exception"]) : details.value("text", "");
  text = text.substr(0, text.find("\n    at "));
  const std::string url = details.value("url", "");
  return url.empty() ? text : fmt::format("{} ({}:{})", text, url.substr(0, 200), details.value("lineNumber", 0) + 1);
}

void PageLog::handle(const std::string& method, Json& params, const std::string& sessionId) {
  if (method.starts_with("Network.")) {
    handleNetwork(method, params, sessionId);
  } else if (method == "Target.attachedToTarget" || method == "Target.targetCreated") {
    // A worker's script is requested under the worker's id, and its end is not always reported.
    const std::string id = params["targetInfo"].value("targetId", "");
    requests_.erase(id);
    if (params["targetInfo"]["type"] == "shared_worker") sharedWorkers_.insert(id);
  } else if (method == "Runtime.exceptionThrown") {
    addError("uncaught " + describeException(params["exceptionDetails"]));
  } else if (method == "Runtime.consoleAPICalled" && params["type"] == "error") {
    std::string text = "console.error:";
    for (const Json& argument : params["args"]) text += " " + describeObject(argument);
    addError(text);
  } else if (method == "Log.entryAdded") {
    // Content policy violations and the like; WebGPU's validation errors are warnings about rendering.
    const std::string source = params["entry"].value("source", "");
    const bool serious = params["entry"]["level"] == "error" || source == "rendering";
    const std::string text = params["entry"].value("text", "");
    // A driver remarks on each read of pixels, and most of those are ours.
    const bool isRemark = text.find("GL Driver Message (OpenGL, Performance") != std::string::npos;
    if (serious && !isRemark && source != "network" && source != "worker") addError(text);
  }
}

void PageLog::handleNetwork(const std::string& method, Json& params, const std::string& sessionId) {
  if (!params.contains("requestId")) return;
  const std::string id = params["requestId"];
  if (method == "Network.requestWillBeSent") {
    std::string url = params["request"].value("url", "").substr(0, 200);
    const bool endless = params["type"] == "EventSource" || params["type"] == "Media" || sharedWorkers_.contains(id);
    if (!endless && !url.ends_with("/favicon.ico")) requests_[id] = {std::move(url), sessionId};
  }
  const auto request = requests_.find(id);
  if (request == requests_.end()) return;
  lastActivity_ = std::chrono::steady_clock::now();
  const std::string& url = request->second.url;
  const int status = method == "Network.responseReceived" ? params["response"].value("status", 0) : 0;
  const bool failed = method == "Network.loadingFailed";
  if (status >= 400) addError(fmt::format("HTTP {} for {}", status, url));
  if (failed && !params.value("canceled", false))
    addError(fmt::format("{} for {}", params.value("errorText", ""), url));
  // A response that the page never reads never finishes, and pages seldom read an error's.
  if (failed || status >= 400 || method == "Network.loadingFinished") requests_.erase(request);
}

void PageLog::dropRequests(const std::string& sessionId) {
  std::erase_if(requests_, [&](const auto& entry) { return sessionId.empty() || entry.second.sessionId == sessionId; });
  lastActivity_ = std::chrono::steady_clock::now();
}

bool PageLog::networkIdle(std::chrono::milliseconds quiet) const {
  return requests_.empty() && std::chrono::steady_clock::now() - lastActivity_ >= quiet;
}

void PageLog::addError(const std::string& text) {
  std::string line = text.substr(0, kMaxErrorLength);
  std::ranges::replace(line, '\n', ' ');
  if (errors_.size() < kMaxErrors && std::ranges::count(errors_, line) == 0) errors_.push_back(std::move(line));
}

}  // namespace framescope::browser
