#include "record/page_conditions.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "browser/url.hpp"
#include "record/probe_script.hpp"

namespace framescope::record {
namespace {

/// As DevTools takes it.
Json cookieOf(const Json& saved) {
  Json cookie{{"name", saved.at("name").get<std::string>()}, {"value", saved.at("value").get<std::string>()}};
  for (const char* key : {"url", "domain", "path", "httpOnly", "secure", "sameSite"}) {
    if (saved.contains(key)) cookie[key] = saved[key];
  }
  if (saved.value("expires", -1.0) > 0) cookie["expires"] = saved["expires"];
  return cookie;
}

bool isLoopback(std::string_view host) { return host == "localhost" || host == "127.0.0.1"; }

/// A local page is served at a port of our choosing, so what was saved for any local server is for it.
void moveToLocalPage(Json& state, const browser::Url& page) {
  for (Json& cookie : state["cookies"]) {
    if (cookie.contains("domain") && cookie["domain"] == "localhost") cookie["domain"] = page.host;
  }
  for (Json& each : state["origins"]) {
    const auto saved = browser::parseUrl(each["origin"].get<std::string>());
    if (saved && isLoopback(saved->host)) each["origin"] = fmt::format("http://{}:{}", page.host, page.port);
  }
}

}  // namespace

void readStorageState(const std::filesystem::path& file, browser::PageOptions& options) {
  const Json saved = Json::parse(readTextFile(file), nullptr, false);
  const auto refusal = [&] {
    return inputError(
        "{} is not a storage state, which is JSON with lists of \"cookies\" and \"origins\". Save one with "
        "`npx playwright open --save-storage=FILE URL`",
        pathText(file));
  };
  if (!saved.contains("cookies") && !saved.contains("origins")) throw refusal();
  Json state{{"cookies", Json::array()}, {"origins", Json::array()}};
  try {
    for (const Json& cookie : saved.value("cookies", Json::array())) state["cookies"].push_back(cookieOf(cookie));
    for (const Json& each : saved.value("origins", Json::array())) {
      Json items = Json::array();
      for (const Json& item : each.value("localStorage", Json::array()))
        items.push_back({{"name", item.at("name").get<std::string>()}, {"value", item.at("value").get<std::string>()}});
      state["origins"].push_back({{"origin", each.at("origin").get<std::string>()}, {"localStorage", items}});
      if (!each.value("indexedDB", Json::array()).empty())
        warn(fmt::format("{} holds IndexedDB databases, which are not loaded", pathText(file)));
    }
  } catch (const Json::exception&) {
    throw refusal();
  }
  options.storageState = toText(state);
  options.conditions.storageState = true;
}

std::string applyConditions(browser::Tab& tab, const std::string& url) {
  const browser::PageOptions& page = tab.options().page;
  const capture::Conditions& conditions = page.conditions;
  browser::Connection& connection = tab.connection();
  if (page.setsViewport) {
    connection.call("Emulation.setDeviceMetricsOverride",
                    {{"width", conditions.width},
                     {"height", conditions.height},
                     {"deviceScaleFactor", conditions.scale},
                     {"mobile", false}},
                    tab.sessionId());
  }
  if (conditions.cpuSlowdown != 1)
    connection.call("Emulation.setCPUThrottlingRate", {{"rate", conditions.cpuSlowdown}}, tab.sessionId());
  Json state{{"origins", Json::array()}};
  if (conditions.storageState) {
    state = Json::parse(page.storageState);
    if (const auto address = browser::parseUrl(url.substr(0, url.find('/', url.find("//") + 2)));
        address && !page.folder.empty())
      moveToLocalPage(state, *address);
    try {
      connection.call("Network.setCookies", {{"cookies", state["cookies"]}}, tab.sessionId());
    } catch (const browser::CommandError& error) {
      throw inputError("the browser refused a cookie of --storage-state ({}). Save the state again", error.what());
    }
  }
  if (!conditions.deterministic && !conditions.storageState && conditions.steps.empty()) return "";
  return probeScript("conditions-probe.js",
                     {{"deterministic", conditions.deterministic}, {"storage", state["origins"]}});
}

}  // namespace framescope::record
