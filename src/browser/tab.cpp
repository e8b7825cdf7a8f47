#include "browser/tab.hpp"

#include <map>
#include <set>

#include "base/bytes.hpp"
#include "base/json.hpp"
#include "browser/page_log.hpp"

namespace framescope::browser {

namespace {

constexpr const char* kBinding = "__framescopeSend";
/// Answered through DevTools, never the network. A name under .invalid can belong to nobody.
const std::string kOwnPageUrl = std::string(kOwnPageOrigin) + "/";

std::string withoutFragment(std::string url) {
  url = url.substr(0, url.find('#'));
  if (url.ends_with('/')) url.pop_back();
  return url;
}

std::string adviceOn(const std::string& netError) {
  if (netError == "net::ERR_CONNECTION_REFUSED") return ". Is its server running?";
  if (netError == "net::ERR_NAME_NOT_RESOLVED") return ". Check the host's name and the network";
  if (netError == "net::ERR_ABORTED") return ". It may be a download and not a page";
  if (netError.starts_with("net::ERR_CERT_")) return ". To accept it, pass --browser-arg=--ignore-certificate-errors";
  return "";
}

}  // namespace

struct Tab::State {
  /// The tab itself, a frame in another process, or a worker.
  struct Session {
    std::string parent;
    bool worker = false;
    std::string name = "the page";
    /// Each context's unique id.
    std::map<int64_t, std::string> contexts;
  };

  explicit State(Browser& owner) : browser(owner), connection(owner.connection()) {}

  ~State() {
    // A browser of our own is killed anyway; a connected one gets these before the socket closes.
    if (onMessage) attachToSharedWorkers(false);
    if (adopted) {
      connection.post("Target.detachFromTarget", {{"sessionId", sessionId}});
    } else if (!targetId.empty()) {
      connection.post("Target.closeTarget", {{"targetId", targetId}});
    }
    connection.endSession(sessionId);
  }

  void adopt(const std::string& url) {
    Json targets = connection.call("Target.getTargets", {});
    for (const Json& target : targets["targetInfos"]) {
      if (target["type"] != "page" || withoutFragment(target["url"]) != withoutFragment(url)) continue;
      targetId = target["targetId"];
      adopted = true;
      return;
    }
  }

  void open() {
    if (!adopted) {
      // Only the front tab of a window gets animation frames.
      Json target = {{"url", "about:blank"}};
      if (!browser.connected()) target["newWindow"] = true;
      targetId = connection.call("Target.createTarget", target)["targetId"];
    }
    sessionId = connection.call("Target.attachToTarget", {{"targetId", targetId}, {"flatten", true}})["sessionId"];
    subscription =
        connection.subscribe([this](auto& method, Json& params, auto& from) { handle(method, params, from); });
    prepare(sessionId, {});
    // The log must know of shared workers even if they are not attached.
    connection.post("Target.setDiscoverTargets",
                    {{"discover", true}, {"filter", Json::array({{{"type", "shared_worker"}}})}}, sessionId);
    if (browser.visible()) {
      connection.post("Page.bringToFront", {}, sessionId);
    } else {
      const Options& options = browser.options();
      connection.post(
          "Emulation.setDeviceMetricsOverride",
          {{"width", options.width}, {"height", options.height}, {"deviceScaleFactor", 1}, {"mobile", false}},
          sessionId);
    }
    connection.call("Emulation.setFocusEmulationEnabled", {{"enabled", true}}, sessionId);
  }

  /// A session handles its commands in order, so none of these needs waiting for.
  void prepare(const std::string& id, const Session& session) {
    sessions[id] = session;
    connection.post("Runtime.enable", {}, id);
    connection.post("Log.enable", {}, id);
    connection.post("Network.enable", {{"maxTotalBufferSize", 1}, {"maxResourceBufferSize", 1}, {"maxPostDataSize", 1}},
                    id);
    if (!session.worker) connection.post("Inspector.enable", {}, id);
    if (!session.worker) connection.post("Page.enable", {}, id);
    connection.post("Target.setAutoAttach", {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}},
                    id);
  }

  /// They belong to the browser, and to no tab.
  void attachToSharedWorkers(bool attach) {
    Json params{{"autoAttach", attach}, {"waitForDebuggerOnStart", attach}, {"flatten", true}};
    if (attach) params["filter"] = Json::array({{{"type", "shared_worker"}}});
    connection.post("Target.setAutoAttach", std::move(params));
  }

  /// Somebody's browser has other sites' workers too.
  bool mayBeOurs(const std::string& url) const {
    const std::string top = documents.empty() ? "" : documents.back();
    const std::string origin = top.substr(0, top.find('/', top.find("//") + 2)) + '/';
    return !browser.connected() || url.starts_with(origin) || url.starts_with("blob:" + origin);
  }

  void install(const std::string& id) {
    connection.post("Runtime.addBinding", {{"name", kBinding}}, id);
    if (sessions[id].worker) {
      // A worker that waits for its debugger has no WebGPU classes yet, so stop it again at its first script.
      connection.post("Debugger.enable", {}, id);
      connection.post("Debugger.setInstrumentationBreakpoint", {{"instrumentation", "beforeScriptExecution"}}, id);
    } else {
      connection.post("Page.addScriptToEvaluateOnNewDocument", {{"source", script}}, id);
    }
  }

  void onAttached(Json& params, const std::string& parent) {
    const std::string id = params["sessionId"];
    const std::string type = params["targetInfo"]["type"];
    const std::string url = params["targetInfo"].value("url", "");
    const bool outlivesPages = type == "service_worker" || type == "shared_worker";
    const bool wanted = type == "iframe" || type == "worker" ||
                        (outlivesPages && onMessage && params["waitingForDebugger"] == true && mayBeOurs(url));
    if (wanted) {
      const std::string path = url.substr(0, url.find_first_of("?#"));
      prepare(id,
              {parent, type != "iframe",
               fmt::format("the {} {}", type == "iframe" ? type : "worker", path.substr(path.rfind('/') + 1, 100))});
    }
    if (wanted && onMessage && (type == "iframe" || params["waitingForDebugger"] == true)) install(id);
    // A service worker that is let go before it has answered never starts.
    connection.post("Runtime.runIfWaitingForDebugger", {}, id,
                    [&to = connection, wanted, id, parent](Json&, const std::string& error) {
                      if (!wanted && error.empty()) to.post("Target.detachFromTarget", {{"sessionId", id}}, parent);
                    });
  }

  void drop(const std::string& id) {
    if (sessions.erase(id) == 0) return;
    connection.endSession(id);
    log.dropRequests(id);
    std::vector<std::string> children;
    for (const auto& [other, session] : sessions) {
      if (session.parent == id) children.push_back(other);
    }
    for (const std::string& child : children) drop(child);
    if (id == sessionId) connection.markCrashed(id, "the page's tab was closed");
  }

  void handle(const std::string& method, Json& params, const std::string& from) {
    if (method == "Target.detachedFromTarget") drop(params["sessionId"]);
    if (from.empty() && onMessage && method == "Target.attachedToTarget" &&
        params["targetInfo"]["type"] == "shared_worker")
      onAttached(params, from);
    if (!sessions.contains(from)) return;
    if (from == sessionId) handleTopEvent(method, params);
    log.handle(method, params, from);
    auto& contexts = sessions[from].contexts;
    if (method == "Runtime.bindingCalled" && onMessage && params["name"] == kBinding) {
      const int64_t context = params["executionContextId"];
      const Realm realm{from, context, contexts.contains(context) ? contexts[context] : ""};
      onMessage(realm, std::move(params["payload"].get_ref<std::string&>()));
    } else if (method == "Runtime.executionContextCreated") {
      contexts[params["context"]["id"]] = params["context"]["uniqueId"];
    } else if (method == "Runtime.executionContextDestroyed") {
      contexts.erase(params["executionContextId"].get<int64_t>());
    } else if (method == "Runtime.executionContextsCleared" || method == "Inspector.targetCrashed") {
      contexts.clear();
    } else if (method == "Target.attachedToTarget") {
      onAttached(params, from);
    } else if (method == "Debugger.paused") {
      connection.post("Runtime.evaluate", {{"expression", script}}, from);
      connection.post("Debugger.disable", {}, from);
    } else if (method == "Page.javascriptDialogOpening") {
      const bool leaving = params["type"] == "beforeunload";
      const bool attended = browser.options().headed || adopted;
      if (!attended) connection.post("Page.handleJavaScriptDialog", {{"accept", leaving}}, from);
      if (!attended && !leaving && !dismissedDialog) dismissedDialog = params.value("message", "");
    }
  }

  void handleTopEvent(const std::string& method, Json& params) {
    if (method == "Page.frameNavigated" && !params["frame"].contains("parentId")) {
      committed.insert(params["frame"].value("loaderId", ""));
      documents.push_back(params["frame"].value("unreachableUrl", params["frame"].value("url", "")));
      loaded = false;
      unreachable = params["frame"].contains("unreachableUrl");
      log.dropRequests();
    } else if (method == "Page.loadEventFired") {
      loaded = true;
    } else if (method == "Network.responseReceived" && params["type"] == "Document" && params["frameId"] == targetId) {
      httpStatus = params["response"].value("status", 0);
    } else if (method == "Fetch.requestPaused") {
      answerOwnPage(params);
    } else if (method == "Inspector.targetCrashed") {
      connection.markCrashed(sessionId, "the browser's tab crashed; it may have run out of memory");
    }
  }

  void answerOwnPage(Json& request) {
    const auto header = [](const char* name, const char* value) { return Json{{"name", name}, {"value", value}}; };
    const bool isPage = request["request"]["url"] == kOwnPageUrl;
    connection.post("Fetch.fulfillRequest",
                    {{"requestId", request["requestId"]},
                     {"responseCode", isPage ? 200 : 404},
                     {"responseHeaders", Json::array({header("Content-Type", "text/html; charset=utf-8"),
                                                      header("Cross-Origin-Opener-Policy", "same-origin"),
                                                      header("Cross-Origin-Embedder-Policy", "require-corp")})},
                     {"body", isPage ? toBase64(asBytes(ownPage)) : ""}},
                    sessionId);
  }

  /// Posts a command. Its reply is shared, because it may come after the wait for it has thrown.
  struct Reply {
    bool arrived = false;
    Json result;
    std::string error;
  };
  std::shared_ptr<Reply> request(std::string_view method, Json params, const std::string& to) {
    auto reply = std::make_shared<Reply>();
    connection.post(method, std::move(params), to, [reply](Json& result, const std::string& error) {
      *reply = {true, std::move(result), error};
    });
    return reply;
  }

  Browser& browser;
  Connection& connection;
  Connection::Subscription subscription;
  std::string targetId;
  std::string sessionId;
  bool adopted = false;
  std::map<std::string, Session> sessions;
  std::string script;
  MessageHandler onMessage;
  std::string ownPage;
  PageLog log;
  std::optional<std::string> dismissedDialog;
  // Of the top frame.
  std::set<std::string> committed;  // Loader ids, since the last navigate.
  std::vector<std::string> documents;
  int httpStatus = 0;
  bool loaded = false;
  bool unreachable = false;
};

Tab::Tab(Browser& browser) : state_(std::make_unique<State>(browser)) { state_->open(); }

Tab::Tab(Browser& browser, const std::string& url) : state_(std::make_unique<State>(browser)) {
  if (browser.connected()) state_->adopt(url);
  state_->open();
}

Tab::~Tab() = default;

std::vector<Tab::Thread> Tab::threads() const {
  std::vector<Thread> all;
  for (const auto& [id, session] : state_->sessions) all.push_back({id, session.name});
  return all;
}

bool Tab::owns(const std::string& sessionId) const { return state_->sessions.contains(sessionId); }
bool Tab::adopted() const { return state_->adopted; }
const Options& Tab::options() const { return state_->browser.options(); }
Connection& Tab::connection() { return state_->connection; }
const std::string& Tab::sessionId() const { return state_->sessionId; }
const std::vector<std::string>& Tab::documents() const { return state_->documents; }
const std::optional<std::string>& Tab::dismissedDialog() const { return state_->dismissedDialog; }
bool Tab::loaded() const { return state_->loaded; }
bool Tab::networkIdle(Timeout quiet) const { return state_->log.networkIdle(quiet); }
const std::vector<std::string>& Tab::pageErrors() const { return state_->log.errors(); }
bool Tab::pumpUntil(const std::function<bool()>& done, Timeout timeout) {
  return connection().pumpUntil(done, timeout);
}

void Tab::inject(std::string script, MessageHandler onMessage) {
  state_->script = std::move(script);
  state_->onMessage = onMessage ? std::move(onMessage) : [](const Realm&, const std::string&) {};
  for (const auto& [id, session] : state_->sessions) {
    if (!session.worker) state_->install(id);
  }
  state_->attachToSharedWorkers(true);
  // A round trip, so that the script is in place before any navigation.
  evaluate("0");
}

void Tab::navigate(const std::string& url, Timeout timeout) {
  State& state = *state_;
  if (url != kOwnPageUrl) state.browser.bringWithinReach(url);
  state.committed.clear();
  state.documents.clear();
  state.httpStatus = 0;
  const bool reload = state.adopted && withoutFragment(evaluate("location.href")) == withoutFragment(url);
  const auto reply = reload ? state.request("Page.reload", {}, sessionId())
                            : state.request("Page.navigate", {{"url", url}}, sessionId());
  const auto failure = [&] { return reply->result.is_object() ? reply->result.value("errorText", "") : reply->error; };
  const auto settled = [&] {
    if (!reply->arrived) return false;
    if (!failure().empty()) return true;
    if (reload) return !state.committed.empty();
    // A move within the document has no loader.
    return !reply->result.contains("loaderId") || state.committed.contains(reply->result["loaderId"]);
  };
  if (!pumpUntil(settled, timeout)) {
    throw inputError("cannot load {}: no answer within {:g} s", url, timeout.count() / 1000.0);
  }
  if (state.httpStatus >= 400) throw inputError("cannot load {}: the server answered HTTP {}", url, state.httpStatus);
  // A load also fails when its tab crashes, and the news of that comes a moment later.
  if (!failure().empty()) pumpUntil([] { return false; }, std::chrono::milliseconds(200));
  if (!failure().empty()) throw inputError("cannot load {}: {}{}", url, failure(), adviceOn(failure()));
  if (state.unreachable) throw inputError("cannot load {}: the browser could not reach it", url);
}

void Tab::showHtml(std::string html) {
  state_->ownPage = std::move(html);
  const Json pattern = {{"urlPattern", kOwnPageUrl + "*"}};
  connection().call("Fetch.enable", {{"patterns", Json::array({pattern})}}, sessionId());
  try {
    navigate(kOwnPageUrl, kDefaultTimeout);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BadInput) throw;
    throw browserError("the browser did not load our page; its tab may have crashed ({})", error.what());
  }
  if (!pumpUntil([&] { return loaded(); }, kDefaultTimeout)) throw browserError("the browser did not load our page");
}

Json Tab::evaluate(std::string expression, const Realm& realm, Timeout timeout, const std::function<void()>& check) {
  constexpr const char* kGone = "the page or worker has gone";
  if (!alive(realm)) throw CommandError(kGone);
  Json params = {{"awaitPromise", true}, {"returnByValue", true}};
  if (!realm.uniqueId.empty()) params["uniqueContextId"] = realm.uniqueId;
  params["expression"] = std::move(expression);
  const auto reply =
      state_->request("Runtime.evaluate", std::move(params), realm.sessionId.empty() ? sessionId() : realm.sessionId);
  const auto over = [&] {
    if (check) check();
    return reply->arrived || !alive(realm);
  };
  if (!pumpUntil(over, timeout)) {
    throw browserError("the page did not answer within {:g} s", timeout.count() / 1000.0);
  }
  if (!reply->arrived) throw CommandError(kGone);
  if (!reply->error.empty()) throw CommandError(reply->error);
  if (reply->result.contains("exceptionDetails")) {
    throw CommandError(describeException(reply->result["exceptionDetails"]));
  }
  return std::move(reply->result["result"]["value"]);
}

bool Tab::alive(const Realm& realm) const {
  if (realm.sessionId.empty()) return true;
  const auto session = state_->sessions.find(realm.sessionId);
  if (session == state_->sessions.end()) return false;
  if (realm.uniqueId.empty() && realm.contextId == 0) return true;
  const auto context = session->second.contexts.find(realm.contextId);
  return context != session->second.contexts.end() && context->second == realm.uniqueId;
}

}  // namespace framescope::browser
