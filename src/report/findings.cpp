#include "report/findings.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace framescope::report {
namespace {

/// Breaks at spaces, and starts each further line with `indent` of them.
std::string wrappedAt(std::string_view text, size_t indent) {
  const size_t room = std::max<size_t>(terminalWidth(), 40) - indent;
  std::string out;
  for (size_t used = 0; !text.empty();) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    const bool breaks = used > 0 && used + 1 + displayWidth(word) > room && isTerminal(Stream::Out);
    if (used > 0) out += breaks ? "\n" + std::string(indent, ' ') : " ";
    used = (breaks ? 0 : used + 1) + displayWidth(word);
    out += word;
  }
  return out;
}

}  // namespace

std::vector<Finding> rankedFindings(const frame::OpenCapture& capture, const measure::Timing& timing,
                                    const measure::Analysis& analysis) {
  std::vector<Finding> findings = experimentFindings(capture.model(), timing, analysis);
  std::ranges::move(streamFindings(capture), std::back_inserter(findings));
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
    return std::pair(finding.kind == "missing-usage", finding.savedMs ? finding.savedMs->value : 0);
  });
  return findings;
}

Json findingsJson(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    Json json{{"kind", finding.kind}, {"text", finding.text}, {"details", finding.details}, {"basis", finding.basis}};
    if (finding.event) json["event"] = finding.event;
    if (!finding.experiment.empty()) json["experiment"] = finding.experiment;
    if (const auto& ms = finding.savedMs)
      json["savedMs"] = {{"median", ms->value}, {"low", ms->low}, {"high", ms->high}};
    if (finding.atMost) json["atMost"] = true;
    list.push_back(std::move(json));
  }
  return list;
}

std::string findingsText(const std::vector<Finding>& findings, size_t most) {
  std::string text = "\n" + styled("Findings", Style::Bold) + "\n";
  if (findings.empty()) return text + "Nothing stands out.\n";
  for (size_t rank = 0; rank < std::min(most, findings.size()); ++rank) {
    text += fmt::format("{:>3}. {}\n", rank + 1, wrappedAt(printable(findings[rank].text), 5));
    for (const std::string& detail : findings[rank].details)
      text += "     " + styled(wrappedAt(printable(detail), 5), Style::Dim) + "\n";
  }
  if (findings.size() > most)
    text += styled(fmt::format("     and {} more, in the report and in --json\n", findings.size() - most), Style::Dim);
  return text;
}

}  // namespace framescope::report
