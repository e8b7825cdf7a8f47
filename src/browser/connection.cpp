#include "browser/connection.hpp"

#include <algorithm>
#include <charconv>

#include "base/interrupt.hpp"
#include "base/json.hpp"

namespace framescope::browser {

namespace {

/// JavaScript strings may hold half of a surrogate pair, which the JSON parser refuses.
std::string replaceLoneSurrogates(std::string text) {
  const auto halfAt = [&](size_t at) {
    unsigned unit = 0;
    if (at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0) {
      std::from_chars(text.data() + at + 2, text.data() + at + 6, unit, 16);
    }
    return unit & 0xfc00;
  };
  for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (halfAt(at) == 0xd800 && halfAt(at + 6) == 0xdc00) {
      at += 6;
    } else if (halfAt(at) == 0xd800 || halfAt(at) == 0xdc00) {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

}  // namespace

Connection::Connection(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

Json Connection::call(std::string_view method, Json params, const std::string& sessionId, Timeout timeout) {
  // Shared, because the reply may come after a wait has thrown.
  const auto reply = std::make_shared<std::optional<std::pair<Json, std::string>>>();
  post(method, std::move(params), sessionId,
       [reply](Json& result, const std::string& error) { reply->emplace(std::move(result), error); });
  pumpUntil([&] { return reply->has_value(); }, timeout);
  auto& answer = *reply;
  if (!answer) throw browserError("the browser did not answer {} within {:g} s", method, timeout.count() / 1000.0);
  if (!answer->second.empty()) throw CommandError(fmt::format("the browser refused {}: {}", method, answer->second));
  return std::move(answer->first);
}

int64_t Connection::post(std::string_view method, Json params, const std::string& sessionId, ReplyHandler onReply) {
  Json message = {{"id", ++lastId_}, {"method", method}};
  if (!sessionId.empty()) message["sessionId"] = sessionId;
  if (!params.empty()) message["params"] = std::move(params);
  if (onReply) pending_[lastId_] = {sessionId, std::move(onReply)};
  transport_->send(toText(message));
  return lastId_;
}

void Connection::forget(int64_t id) { pending_.erase(id); }

Connection::Subscription Connection::subscribe(EventHandler handler) {
  std::erase_if(subscribers_, [](const auto& subscriber) { return subscriber.expired(); });
  auto subscription = std::make_shared<EventHandler>(std::move(handler));
  subscribers_.push_back(subscription);
  return subscription;
}

bool Connection::pumpUntil(const std::function<bool()>& done, Timeout timeout) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::min(timeout, kNoTimeout);
  for (bool first = true;; first = false) {
    throwIfInterrupted();
    if (!crashes_.empty()) throw browserError("{}", crashes_.begin()->second);
    if (done()) return true;
    const auto left = std::chrono::ceil<Timeout>(deadline - Clock::now());
    if (left <= Timeout(0) && !first) return false;
    if (const auto text = transport_->receive(std::clamp(left, Timeout(0), Timeout(50)))) dispatch(*text);
  }
}

void Connection::markCrashed(const std::string& sessionId, std::string cause) {
  crashes_.emplace(sessionId, std::move(cause));
}

void Connection::endSession(const std::string& sessionId) {
  crashes_.erase(sessionId);
  std::vector<ReplyHandler> refused;
  std::erase_if(pending_, [&](const auto& entry) {
    if (entry.second.sessionId == sessionId) refused.push_back(entry.second.onReply);
    return entry.second.sessionId == sessionId;
  });
  Json none;
  for (const ReplyHandler& onReply : refused) onReply(none, "the page or worker has gone");
}

void Connection::dispatch(const std::string& text) {
  Json message = Json::parse(text, nullptr, false);
  if (message.is_discarded()) message = Json::parse(replaceLoneSurrogates(text), nullptr, false);
  if (!message.is_object()) throw browserError("the browser sent something that is not a DevTools message");
  if (message.contains("id")) {
    const auto entry = pending_.extract(message["id"].get<int64_t>());
    const std::string error = message.contains("error") ? message["error"].value("message", "unknown error") : "";
    if (entry) entry.mapped().onReply(message["result"], error);
    return;
  }
  const std::string method = message.value("method", "");
  const std::string sessionId = message.value("sessionId", "");
  Json& params = message["params"];
  if (method == "Target.detachedFromTarget") endSession(params.value("sessionId", ""));
  // A copy, since a handler may subscribe.
  for (const auto& subscriber : std::vector(subscribers_)) {
    if (const Subscription handler = subscriber.lock()) (*handler)(method, params, sessionId);
  }
}

}  // namespace framescope::browser
