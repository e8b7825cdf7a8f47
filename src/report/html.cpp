#include "report/html.hpp"

#include <fmt/format.h>

#include "base/assets.hpp"
#include "base/bytes.hpp"
#include "base/json.hpp"
#include "report/timeline.hpp"

namespace framescope::report {
namespace {

constexpr std::string_view kReportPage = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>framescope report</title>
<link rel="icon" href="data:,">
<style nonce="{nonce}">{style}</style>
</head>
<body>
<noscript>This framescope report needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="data">{data}</script>
<script type="application/json" id="spans">{spans}</script>
<script nonce="{nonce}">{script}</script>
</body>
</html>
)";

/// JSON with no `<`, the only character that can end a script element or start a comment in one.
std::string inlineJson(const Json& json) {
  std::string text;
  for (const char character : toText(json)) {
    if (character == '<') {
      text += "\\u003c";
    } else {
      text += character;
    }
  }
  return text;
}

/// The rows of `SpanRow` in web/viewer/data.ts.
Json spanRows(const Json& data) {
  Json rows = Json::array();
  if (!data.contains("timing") || !data["timing"].contains("events")) return rows;
  for (const Span& span : layOutTimeline(data["timing"]["events"])) {
    rows.push_back({span.event, span.startNs, span.endNs, span.lane, span.depth});
  }
  return rows;
}

}  // namespace

std::string renderHtml(const Json& data) {
  const std::string text = inlineJson(data);
  return fmt::format(kReportPage, fmt::arg("nonce", hashOf(asBytes(text)).hex()),
                     fmt::arg("style", asset("viewer.css")), fmt::arg("data", text),
                     fmt::arg("spans", inlineJson(spanRows(data))), fmt::arg("script", asset("viewer.js")));
}

}  // namespace framescope::report
