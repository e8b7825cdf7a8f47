#include "record/inspect_page.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace framescope::record {
namespace {

constexpr browser::Timeout kInspectionTimeout = std::chrono::seconds(5);

// Frameworks listen at their root for every element's events, so a button says more than a listener does.
constexpr const char* kFindInput = R"js((() => {
  const types = ['click', 'pointerdown', 'mousedown', 'touchstart', 'keydown', 'submit', 'change', 'drop'];
  const heard = (target) => types.find((type) => getEventListeners(target)[type]?.length);
  const shown = [...document.querySelectorAll('body, body *')].slice(0, 5000).filter((each) => each.checkVisibility());
  const above = (element) => element && (heard(element) ?? above(element.parentNode));
  const button = shown.find((each) => each.matches('button, input, [role=button]') && !each.disabled && above(each));
  const element = button ?? shown.findLast(heard);
  if (!element) return heard(document) ?? heard(window) ?? '';
  const text = (element.innerText || element.value || '').toString().trim().split('\n')[0].slice(0, 40);
  return `${above(element)} on <${element.localName}>${text && ` "${text}"`}`;
})())js";

/// Runs `look`, which may find its target gone or busy.
template <typename Look>
auto unlessSilent(const Look& look) -> decltype(look()) {
  try {
    return look();
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    return {};
  }
}

bool holdsDevice(browser::Connection& connection, const Json& targetId) {
  const std::string session =
      connection.call("Target.attachToTarget", {{"targetId", targetId}, {"flatten", true}}).at("sessionId");
  const auto ask = [&](const char* method, Json params) {
    return connection.call(method, std::move(params), session, kInspectionTimeout);
  };
  const bool holds = unlessSilent([&] {
    const Json prototype = ask("Runtime.evaluate", {{"expression", "globalThis.GPUDevice?.prototype"}}).at("result");
    if (!prototype.contains("objectId")) return false;
    const Json devices = ask("Runtime.queryObjects", {{"prototypeObjectId", prototype["objectId"]}});
    return devices.at("objects").value("description", "") != "Array(0)";
  });
  connection.post("Target.detachFromTarget", {{"sessionId", session}});
  return holds;
}

}  // namespace

std::vector<PageSigns::Worker> webGpuWorkers(browser::Connection& connection, const std::vector<std::string>& origins) {
  std::vector<PageSigns::Worker> workers;
  const Json targets = connection.call("Target.getTargets", {});
  for (const Json& target : targets.at("targetInfos")) {
    const std::string type = target.value("type", ""), url = target.value("url", "");
    if (type != "service_worker" && type != "shared_worker") continue;
    const bool ours = std::ranges::any_of(origins, [&](const std::string& origin) {
      return url.starts_with(origin + "/") || url.starts_with("blob:" + origin + "/");
    });
    if (ours && unlessSilent([&] { return holdsDevice(connection, target.at("targetId")); }))
      workers.push_back({type.substr(0, type.find('_')), url});
  }
  return workers;
}

std::string awaitedInput(browser::Tab& tab) {
  return unlessSilent([&]() -> std::string {
    const Json answer =
        tab.connection().call("Runtime.evaluate", {{"expression", kFindInput}, {"includeCommandLineAPI", true}},
                              tab.sessionId(), kInspectionTimeout);
    const Json found = answer.at("result").value("value", Json());
    return found.is_string() ? found.get<std::string>() : "";
  });
}

}  // namespace framescope::record
