#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"
#include "browser/browser.hpp"

namespace framescope::browser {

/// Of the pages that Tab::showHtml shows. It is a secure context, and is never looked up.
inline constexpr const char* kOwnPageOrigin = "http://framescope.localhost";

/// One JavaScript global: a document or a worker. The default value stands for the tab's current top document.
struct Realm {
  std::string sessionId;
  int64_t contextId = 0;
  /// Context ids start again in each process; this does not. With none, the realm is its session's main one.
  std::string uniqueId;

  friend auto operator<=>(const Realm&, const Realm&) = default;
};

/// A tab, with its frames and workers. It must not outlive its Browser.
class Tab {
 public:
  using MessageHandler = std::function<void(const Realm&, std::string)>;

  /// A new blank tab, closed by the destructor.
  explicit Tab(Browser& browser);
  /// The open tab of a connected browser that shows `url`, or else a new blank one. An adopted tab stays open.
  Tab(Browser& browser, const std::string& url);
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  ~Tab();

  struct Thread {
    std::string sessionId;
    /// Such as "the page" or "the worker physics.js".
    std::string name;
  };

  /// The tab's own, and those of its workers and of frames in other processes.
  std::vector<Thread> threads() const;
  bool owns(const std::string& sessionId) const;
  bool adopted() const;
  const Options& options() const;
  Connection& connection();
  const std::string& sessionId() const;

  /// Runs `script` first in every document and worker made from now on. There,
  /// `globalThis.__framescopeSend(string)` reaches `onMessage`, in order, during any wait. Call it once.
  void inject(std::string script, MessageHandler onMessage);

  /// Returns once the document has begun to load; see loaded. Throws Error(BadInput) with the cause if it cannot.
  /// An adopted tab is reloaded if it is already there.
  void navigate(const std::string& url, Timeout timeout = std::chrono::seconds(30));
  /// Shows our own page in a secure, cross-origin isolated context, with no server, and waits for its load event.
  void showHtml(std::string html);
  /// The address of each top document since navigate, in order. A server's redirect makes no document.
  const std::vector<std::string>& documents() const;
  /// The text of the first alert, confirm or prompt that was dismissed because nobody is there to answer.
  const std::optional<std::string>& dismissedDialog() const;
  /// Whether the top document's load event has come.
  bool loaded() const;
  /// Whether no request has been under way for `quiet`. Event streams and media do not count.
  bool networkIdle(Timeout quiet = std::chrono::milliseconds(500)) const;

  /// Awaits a promise and returns the value as JSON (null for undefined). Throws CommandError with the exception's
  /// text, or if the realm ends first, and Error(BrowserFailed) if time runs out. `check` is called all through the
  /// wait, and may throw to end it.
  Json evaluate(std::string expression, const Realm& realm = {}, Timeout timeout = kDefaultTimeout,
                const std::function<void()>& check = {});
  bool alive(const Realm& realm) const;
  /// Connection::pumpUntil.
  bool pumpUntil(const std::function<bool()>& done, Timeout timeout);

  /// The first few uncaught exceptions, console errors and failed requests, one line each.
  const std::vector<std::string>& pageErrors() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope::browser
