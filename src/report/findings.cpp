#include "report/findings.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "report/figures.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

bool isError(const Finding& finding) { return finding.kind == "missing-usage"; }

std::string findingLines(std::string_view text) {
  return wrappedText(printable(text), 5, isTerminal(Stream::Out) ? std::max<size_t>(terminalWidth(), 40) : SIZE_MAX);
}

std::pair<bool, double> rankOf(const Finding& finding) {
  return {isError(finding), finding.savedMs ? finding.savedMs->value : 0};
}

}  // namespace

std::vector<Finding> rankedFindings(const webgpu::OpenCapture& capture, const measure::Timing& timing,
                                    const measure::Analysis& analysis) {
  std::vector<Finding> findings = experimentFindings(capture.model(), timing, analysis);
  std::ranges::move(streamFindings(capture), std::back_inserter(findings));
  std::ranges::stable_sort(findings, std::greater(), rankOf);
  return findings;
}

void insertRanked(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  const auto rest = std::ranges::find_if(
      findings, [](const Finding& finding) { return !isError(finding) && finding.basis == "counted"; });
  findings.insert(rest, more.begin(), more.end());
  std::ranges::stable_sort(findings, std::greater(), rankOf);
}

Json findingsJson(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    Json json{{"kind", finding.kind}, {"text", finding.text}, {"details", finding.details}, {"basis", finding.basis}};
    if (finding.event) json["event"] = finding.event;
    if (!finding.experiment.empty()) json["experiment"] = finding.experiment;
    if (finding.savedMs) json["savedMs"] = intervalJson(*finding.savedMs);
    if (finding.atMost) json["atMost"] = true;
    list.push_back(std::move(json));
  }
  return list;
}

std::string findingsText(const std::vector<Finding>& findings, size_t most) {
  std::string text = "\n" + styled("Findings", Style::Bold) + "\n";
  if (findings.empty()) return text + "Nothing stands out.\n";
  for (size_t rank = 0; rank < std::min(most, findings.size()); ++rank) {
    text += fmt::format("{:>3}. {}\n", rank + 1, findingLines(findings[rank].text));
    for (const std::string& detail : findings[rank].details)
      text += "     " + styled(findingLines(detail), Style::Dim) + "\n";
  }
  if (findings.size() > most)
    text += styled(fmt::format("     and {} more, in the report and in --json\n", findings.size() - most), Style::Dim);
  return text;
}

}  // namespace framescope::report
