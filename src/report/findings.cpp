#include "report/findings.hpp"

#include <algorithm>

#include "report/figures.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

std::string findingLines(std::string_view text) {
  return wrappedText(printable(text), 5, isTerminal(Stream::Out) ? std::max<size_t>(terminalWidth(), 40) : SIZE_MAX);
}

}  // namespace

std::vector<results::Finding> wordedFindings(const advise::Facts& facts) {
  std::vector<results::Finding> worded;
  for (const advise::Finding& finding : findingsOf(facts)) {
    std::vector<std::string> lines;
    for (const advise::Evidence& evidence : finding.evidence) {
      advise::Words words = evidence.wordsFor(facts);
      lines.push_back(std::move(words.text));
      std::ranges::move(words.details, std::back_inserter(lines));
    }
    worded.push_back({std::string(finding.kind),
                      lines.at(0),
                      {lines.begin() + 1, lines.end()},
                      finding.basis,
                      finding.event,
                      std::string(finding.experiment),
                      resultOf(finding.savedMs),
                      finding.atMost});
  }
  return worded;
}

std::string findingsText(const std::vector<results::Finding>& findings, size_t most) {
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
