#include "report/findings.hpp"

#include <algorithm>

#include "advise/page_wording.hpp"
#include "base/units.hpp"
#include "frame/sources.hpp"
#include "report/figures.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

std::string findingLines(std::string_view text) {
  return wrappedText(printable(text), 5, isTerminal(Stream::Out) ? std::max<size_t>(terminalWidth(), 40) : SIZE_MAX);
}

std::string gainText(const advise::Finding& finding, const timeline::Page& page) {
  if (!finding.givesBackMs || finding.kind == "hitch") return "";
  if (finding.minor)
    return finding.ofPage ? "This does not limit the page here, but may on a slower machine."
                          : "This cannot make the page noticeably faster here, since it is not what limits it.";
  if (*finding.givesBackMs == 0)
    return finding.ofPage ? "Something else limits the page here, but the time is wasted, and a slower machine "
                            "would miss it."
                          : "";
  return fmt::format("That would give back {} {}.", finding.atMost ? "at most" : "about",
                     advise::partOfFrameText(page, *finding.givesBackMs));
}

std::vector<results::Finding> worded(const advise::Findings& findings, const advise::Facts* facts,
                                     const timeline::Page* page) {
  std::vector<results::Finding> all;
  for (const advise::Finding& finding : findings) {
    std::vector<std::string> lines;
    for (const advise::Evidence& evidence : finding.evidence) {
      advise::Words words = evidence.wordsFor(facts);
      lines.push_back(std::move(words.text));
      std::ranges::move(words.details, std::back_inserter(lines));
    }
    if (const std::string gain = page ? gainText(finding, *page) : ""; !gain.empty()) lines.push_back(gain);
    all.push_back({std::string(finding.kind),
                   lines.at(0),
                   {lines.begin() + 1, lines.end()},
                   finding.basis,
                   finding.event,
                   std::string(finding.experiment),
                   resultOf(finding.savedMs),
                   finding.atMost,
                   finding.givesBackMs,
                   finding.minor});
    if (finding.source) all.back().source = frame::sourceOf(*finding.source);
  }
  return all;
}

}  // namespace

std::vector<results::Finding> wordedFindings(const advise::Facts& facts) {
  return worded(findingsOf(facts), &facts, facts.page);
}

std::vector<results::Finding> wordedFindings(const timeline::Page& page) {
  return worded(advise::findingsOf(page), nullptr, &page);
}

std::string findingsText(const std::vector<results::Finding>& findings, size_t most, bool withMinor) {
  std::string text = "\n" + styled("Findings", Style::Bold) + "\n";
  if (findings.empty()) return text + "Nothing stands out.\n";
  const auto major = static_cast<size_t>(withMinor ? std::ssize(findings)
                                                   : std::ranges::count(findings, false, &results::Finding::minor));
  for (size_t rank = 0; rank < std::min(most, major); ++rank) {
    const results::Finding& finding = findings[rank];
    text += fmt::format("{:>3}. {}\n", rank + 1, findingLines(finding.text));
    if (const auto& source = finding.source) {
      text += fmt::format("     at {}:{}\n", printable(frame::fileAndLine(*source)), source->column);
      if (!source->text.empty())
        text += "       " + styled(truncateToWidth(printable(source->text), 110), Style::Dim) + "\n";
    }
    for (const std::string& detail : finding.details) text += "     " + styled(findingLines(detail), Style::Dim) + "\n";
  }
  if (major == 0) text += "Nothing stands out.\n";
  if (major > most)
    text += styled(fmt::format("     and {} more, in the report and in --json\n", major - most), Style::Dim);
  if (major < findings.size())
    text += styled(fmt::format("The report and --json also have {} that would not make this page faster.\n",
                               counted(findings.size() - major, "small thing")),
                   Style::Dim);
  return text;
}

}  // namespace framescope::report
