#include "browser/page_source.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "browser/site.hpp"

namespace framescope::browser {
namespace {

class LocalPage : public testing::Test {
 protected:
  std::string put(const std::string& name, std::string_view text) {
    const std::filesystem::path path = folder.path() / pathFromText(name);
    std::filesystem::create_directories(path.parent_path());
    writeFile(path, asBytes(text));
    return pathText(path);
  }

  /// The status and text that the page gets.
  static std::string fetchIn(Tab& tab, const std::string& url, const std::string& options = "{}") {
    return tab.evaluate(
        fmt::format("fetch('{}', {}).then(async (r) => `${{r.status}} ${{await r.text()}}`)", url, options));
  }

  TemporaryFolder folder;
};

TEST_F(LocalPage, UrlsPassThroughAndTyposAreRefused) {
  EXPECT_EQ(PageSource("https://example.test/a?b#c").url(), "https://example.test/a?b#c");
  EXPECT_EQ(PageSource("localhost:5173/demo").url(), "http://localhost:5173/demo");
  EXPECT_THAT(failureOf([] { PageSource("missing.html?x"); }), testing::StartsWith("2: cannot load missing.html:"));
  EXPECT_THAT(failureOf([&] { PageSource(pathText(folder.path())); }), testing::HasSubstr("no index.html"));
  EXPECT_THAT(failureOf([&] { PageSource(put("a.png", "")); }), testing::HasSubstr("not a page"));
}

using LocalPageInBrowser = LocalPage;

TEST_F(LocalPageInBrowser, ReachesItsProjectAndNothingElse) {
  put("outside.txt", "private");
  put("app/.env", "private");
  put("app/node_modules/lib/a.wasm", "0123456789");
  put("app/main.js", "outer");
  put("app/ma scène #1/main.js", "inner");
  const PageSource source(put("app/ma scène #1/page.html", "") + "?n=3");
  Tab tab(sharedBrowser());
  tab.navigate(source.url());
  EXPECT_EQ(tab.evaluate("location.search"), "?n=3");
  EXPECT_EQ(fetchIn(tab, "main.js"), "200 inner");
  EXPECT_EQ(fetchIn(tab, "../main.js"), "200 outer");
  const std::string wasm = "/node_modules/lib/a.wasm";
  EXPECT_EQ(tab.evaluate("fetch('" + wasm + "').then((r) => r.headers.get('content-type'))"), "application/wasm");
  for (const auto& [range, expected] : std::map<std::string, std::string>{
           {"2-4", "206 234"}, {"8-", "206 89"}, {"-3", "206 789"}, {"7-99", "206 789"}, {"10-", "416 "}}) {
    EXPECT_EQ(fetchIn(tab, wasm, "{ cache: 'no-store', headers: { range: 'bytes=" + range + "' } }"), expected);
  }
  for (const char* url : {"/.env", "/..%2foutside.txt", "/outside.txt", "/node_modules/..%2f..%2foutside.txt"}) {
    EXPECT_THAT(fetchIn(tab, url), testing::StartsWith("40")) << url;
  }
}

TEST_F(LocalPageInBrowser, ABundlersOutputIsItsOwnRoot) {
  put("package.json", "{}");
  put("assets/a.js", "source");
  put("dist/assets/a.js", "built");
  put("dist/index.html", R"(<script src="/assets/a.js"></script>)");
  const PageSource source(pathText(folder.path() / "dist"));
  Tab tab(sharedBrowser());
  tab.navigate(source.url());
  EXPECT_EQ(fetchIn(tab, "/assets/a.js"), "200 built");
}

TEST(HttpServerInBrowser, RefusesOtherOriginsAndHosts) {
  const HttpServer other(siteOf({{"/", ""}}));
  const HttpServer server(siteOf({{"/", ""}, {"/a.js", ""}}, {{"Access-Control-Allow-Origin", "*"}}));
  Tab tab(sharedBrowser());
  tab.navigate(other.origin());
  EXPECT_EQ(tab.evaluate("fetch('" + server.origin() + "').then(() => 'read', () => 'refused')"), "refused");
  EXPECT_EQ(tab.evaluate("new Promise((done) => document.head.append(Object.assign(document.createElement('script'), "
                         "{ src: '" +
                         server.origin() + "/a.js', onload: done, onerror: done }))).then((e) => e.type)"),
            "error");
  EXPECT_THAT(failureOf([&] { tab.navigate(fmt::format("http://other.localhost:{}", server.port())); }),
              testing::HasSubstr("HTTP 403"));
}

}  // namespace
}  // namespace framescope::browser
