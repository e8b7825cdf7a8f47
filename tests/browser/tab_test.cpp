#include <algorithm>

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "browser/site.hpp"

namespace framescope::browser {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

// Each realm's own script can report only if ours ran before it, and saw WebGPU.
constexpr const char* kInjected = R"({
  const send = globalThis.__framescopeSend;
  if (GPUDevice.prototype.createBuffer && navigator.gpu) globalThis.report = (name) => send(globalThis.realm = name);
})";

constexpr const char* kRealmsScript = R"(
  const name = new URL(location).searchParams.get('name') ?? 'top';
  report(name);
  const frame = (origin, child) => {
    document.body.append(Object.assign(document.createElement('iframe'), { src: `${origin}/?name=${child}` }));
  };
  if (name === 'top') {
    frame('', 'same-site');
    frame(`http://localhost:${location.port}`, 'cross-site');
    globalThis.classic = new Worker('/realms.js?name=classic');
    new Worker('/module.js?name=module', { type: 'module' });
    new Worker(URL.createObjectURL(new Blob(['report("blob")'])));
    try { eval('report("eval")'); } catch { report('policy holds'); }
  }
  if (name === 'classic') new Worker('/realms.js?name=nested');
  if (name === 'cross-site') new Worker('/realms.js?name=in-frame');
  if (name === 'cross-site') frame(`http://127.0.0.1:${location.port}`, 'grandchild');
)";

TEST(TabInBrowser, InjectsFirstInEveryRealmUnderAStrictPolicy) {
  const HttpServer server(siteOf({{"/", "<body><script src=/realms.js></script>"},
                                  {"/realms.js", kRealmsScript},
                                  {"/module.js", "import './realms.js';"}},
                                 {{"Content-Security-Policy", "script-src 'self' blob:; connect-src 'none'"}}));
  std::map<std::string, Realm> realms;
  Tab tab(sharedBrowser());
  tab.inject(kInjected, [&](const Realm& realm, const std::string& name) { realms[name] = realm; });
  const std::vector<std::string> expected = {"blob",   "classic", "cross-site",   "grandchild", "in-frame",
                                             "module", "nested",  "policy holds", "same-site",  "top"};
  // The second visit is from another site, so in another process.
  for (const std::string& origin : {server.origin(), fmt::format("http://localhost:{}", server.port())}) {
    const auto earlier = std::exchange(realms, {});
    tab.navigate(origin);
    tab.pumpUntil([&] { return realms.size() == expected.size(); }, 30s);
    EXPECT_EQ(realms.size(), expected.size()) << testing::PrintToString(tab.pageErrors());
    for (const std::string& name : expected) {
      ASSERT_TRUE(realms.contains(name)) << name;
      EXPECT_EQ(tab.evaluate("realm", realms[name]), name == "top" ? "policy holds" : name);
    }
    for (const auto& entry : earlier) {
      EXPECT_TRUE(tab.pumpUntil([&] { return !tab.alive(entry.second); }, 10s)) << entry.first;
    }
    EXPECT_TRUE(tab.pumpUntil([&] { return tab.loaded() && tab.networkIdle(50ms); }, 10s));
  }
  EXPECT_THROW(tab.evaluate("globalThis.kept = new Promise(() => close())", realms["module"], 20s), CommandError);
}

TEST(TabInBrowser, InjectsInFramesWithNoUrlAndAfterARedirect) {
  const HttpServer server(siteOf({{"/", "<script>location.replace('/frames')</script>"},
                                  {"/shared.js", "onconnect = (event) => event.ports[0].postMessage('shared ran')"},
                                  {"/frames", R"html(
    <iframe srcdoc="<script>report('srcdoc')</script>"></iframe>
    <iframe sandbox=allow-scripts srcdoc="<script>report('sandboxed srcdoc')</script>"></iframe>
    <script>
      document.body.appendChild(document.createElement('iframe')).contentWindow.report('blank');
      new SharedWorker('/shared.js').port.onmessage = (event) => report(event.data);
    </script>)html"}}));
  std::vector<std::string> names;
  Tab tab(sharedBrowser());
  tab.inject(kInjected, [&](const Realm&, std::string name) { names.push_back(std::move(name)); });
  tab.navigate(server.origin());
  tab.pumpUntil([&] { return names.size() == 4; }, 10s);
  EXPECT_THAT(names, testing::UnorderedElementsAre("srcdoc", "sandboxed srcdoc", "blank", "shared ran"));
}

TEST(TabInBrowser, PresentsWebGpuFrames) {
  Tab tab(sharedBrowser());
  tab.showHtml("<canvas></canvas>");
  EXPECT_EQ(tab.evaluate(R"((async () => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const context = document.querySelector('canvas').getContext('webgpu');
    context.configure({ device, format: 'rgba8unorm' });
    for (let frame = 0; frame < 5; frame++) {
      await new Promise(requestAnimationFrame);
      const encoder = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      const target = { view, loadOp: 'clear', storeOp: 'store', clearValue: [1, 0, 1, 1] };
      encoder.beginRenderPass({ colorAttachments: [target] }).end();
      device.queue.submit([encoder.finish()]);
    }
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(context.canvas, 0, 0);
    return [...copy.getImageData(0, 0, 1, 1).data];
  })())"),
            Json::parse("[255, 0, 255, 255]"));
}

TEST(TabInBrowser, EvaluatesInOurOwnSecurePage) {
  Tab tab(sharedBrowser());
  tab.showHtml("<script>alert(1); globalThis.answer = confirm('é')</script>");
  EXPECT_EQ(tab.evaluate("[isSecureContext, crossOriginIsolated, innerWidth, innerHeight, devicePixelRatio, answer]"),
            Json::parse("[true, true, 1280, 720, 1, false]"));
  EXPECT_EQ(tab.evaluate("new Promise((done) => requestAnimationFrame(() => done('a\\ud800😀')))"), "a\ufffd😀");
  EXPECT_TRUE(tab.evaluate("undefined").is_null());
  EXPECT_THAT(failureOf([&] { tab.evaluate("Promise.reject(new RangeError('no'))"); }),
              StartsWith("3: RangeError: no"));
  EXPECT_THAT(failureOf([&] { tab.evaluate("globalThis.kept = new Promise(() => {})", {}, 50ms); }),
              HasSubstr("did not answer"));
  EXPECT_THROW(tab.evaluate("globalThis.kept = new Promise(() => location.reload())"), CommandError);
}

TEST(TabInBrowser, CarriesMegabytesEachWay) {
  std::vector<std::string> received;
  Tab tab(sharedBrowser());
  tab.inject("", [&](const Realm&, std::string text) { received.push_back(std::move(text)); });
  tab.showHtml("");
  const std::string text = std::string(8 << 20, 'A') + "z";
  EXPECT_TRUE(tab.evaluate("{ const text = '" + text + "'; __framescopeSend(text); text }") == text);
  EXPECT_TRUE(received == std::vector{text});
}

TEST(TabInBrowser, NamesWhyAPageDoesNotLoad) {
  Tab tab(sharedBrowser());
  std::string origin;
  {
    const HttpServer server([](const HttpRequest& request) {
      return request.path == "/empty" ? HttpResponse{.status = 500} : HttpResponse{.status = 404, .body = "not here"};
    });
    origin = server.origin();
    EXPECT_THAT(failureOf([&] { tab.navigate(origin); }), AllOf(StartsWith("2: "), HasSubstr("HTTP 404")));
    EXPECT_THAT(failureOf([&] { tab.navigate(origin + "/empty"); }), HasSubstr("HTTP 500"));
  }
  EXPECT_THAT(failureOf([&] { tab.navigate(origin); }), AllOf(StartsWith("2: "), HasSubstr("CONNECTION_REFUSED")));
}

TEST(TabInBrowser, DoesNotWaitForALoadEventThatNeverComes) {
  const HttpServer server(siteOf({{"/", "<script>for (;;);</script>"}}));
  Tab tab(sharedBrowser());
  tab.navigate(server.origin());
  EXPECT_FALSE(tab.loaded());
}

TEST(TabInBrowser, KeepsThePagesErrors) {
  const HttpServer server(
      siteOf({{"/", "<script src=gone.js></script><script>console.error('bad', 1); a.b</script>"}}));
  Tab tab(sharedBrowser());
  tab.navigate(server.origin());
  tab.pumpUntil([&] { return tab.loaded(); }, 30s);
  EXPECT_THAT(tab.pageErrors(), AllOf(Contains("HTTP 404 for " + server.origin() + "/gone.js"),
                                      Contains("console.error: bad 1"), Contains(HasSubstr("a is not defined"))));
}

TEST(TabInBrowser, ACrashEndsEveryWaitUntilTheTabIsClosed) {
  {
    Tab tab(sharedBrowser());
    tab.connection().post("Page.crash", {}, tab.sessionId());
    EXPECT_THAT(failureOf([&] { tab.pumpUntil([] { return false; }, 30s); }),
                AllOf(StartsWith("3: "), HasSubstr("crashed")));
  }
  EXPECT_EQ(Tab(sharedBrowser()).evaluate("1 + 1"), 2);
}

TEST(TabInBrowser, AdoptsAndLeavesOpenATabOfAConnectedBrowser) {
  const TemporaryFolder profile;
  Browser running({.adapter = AdapterChoice::Software,
                   .extraArguments = {"--remote-debugging-port=0", "--user-data-dir=" + pathText(profile.path())},
                   .quiet = true});
  const std::string portFile = readTextFile(profile.path() / "DevToolsActivePort");
  const HttpServer server(siteOf({{"/", "<script>globalThis.report?.(sessionStorage.user)</script>"}}));
  Tab usersTab(running);
  usersTab.navigate(server.origin() + "/#inbox");
  usersTab.evaluate("sessionStorage.user = 'logged in'");
  {
    Browser connected({.connect = "127.0.0.1:" + portFile.substr(0, portFile.find('\n')), .quiet = true});
    EXPECT_TRUE(connected.adapter().software);
    std::string user;
    Tab tab(connected, server.origin());
    tab.inject(kInjected, [&](const Realm&, const std::string& text) { user = text; });
    tab.navigate(server.origin());
    tab.pumpUntil([&] { return !user.empty(); }, 30s);
    EXPECT_EQ(user, "logged in");
    const std::string text(8 << 20, 'A');
    EXPECT_TRUE(tab.evaluate("'" + text + "'") == text);
    const Tab ours(connected);
  }
  EXPECT_EQ(usersTab.evaluate("location.hash"), "#inbox");
  const auto onlyTheUsersTab = [&] {
    const Json targets = running.connection().call("Target.getTargets", {})["targetInfos"];
    return std::ranges::count_if(targets, [](const Json& target) { return target["type"] == "page"; }) == 1;
  };
  EXPECT_TRUE(usersTab.pumpUntil(onlyTheUsersTab, 10s));

  running.connection().post("Browser.crash", {});
  EXPECT_THAT(failureOf([&] { usersTab.pumpUntil([] { return false; }, 30s); }), StartsWith("3: the browser crashed"));
}

}  // namespace
}  // namespace framescope::browser
