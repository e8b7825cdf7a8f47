#include "report/html.hpp"

#include <fmt/format.h>

#include "base/assets.hpp"
#include "base/bytes.hpp"
#include "base/json.hpp"
#include "report/timeline.hpp"

namespace framescope::report {
namespace {

constexpr std::string_view kViewerPage = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>framescope</title>
<link rel="icon" href="data:,">
<style nonce="{nonce}">{style}</style>
</head>
<body>
<noscript>framescope needs JavaScript to show this.</noscript>
{data}<script nonce="{nonce}">{script}</script>
</body>
</html>
)";

/// The JSON has no `<`, the only character that can end a script element or start a comment in one.
std::string dataElement(std::string_view id, std::string_view json) {
  std::string text = fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char character : json) {
    if (character == '<') {
      text += "\\u003c";
    } else {
      text += character;
    }
  }
  return text + "</script>\n";
}

std::string viewerPage(std::string_view nonce, std::string_view data, bool served) {
  const std::string policy = fmt::format(
      "default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; base-uri 'none'; form-action 'none'; {1}",
      nonce, served ? "img-src data: 'self'; connect-src 'self'" : "img-src data:");
  return fmt::format(kViewerPage, fmt::arg("policy", policy), fmt::arg("nonce", nonce),
                     fmt::arg("style", asset("viewer.css")), fmt::arg("data", data),
                     fmt::arg("script", asset("viewer.js")));
}

}  // namespace

std::string spanRows(std::span<const results::TimedEvent> events) {
  Json rows = Json::array();
  for (const Span& span : layOutTimeline(events))
    rows.push_back({span.event, span.startNs, span.endNs, span.lane, span.depth});
  return toText(rows);
}

std::string renderHtml(std::string_view data, std::string_view spans, std::string_view answers) {
  const std::string text = dataElement("data", data) + dataElement("spans", spans) + dataElement("answers", answers);
  return viewerPage(hashOf(asBytes(text)).hex(), text, false);
}

std::string servedHtml() { return viewerPage(randomToken(), "", true); }

}  // namespace framescope::report
