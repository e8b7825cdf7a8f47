#include <algorithm>

#include "base/units.hpp"
#include "frame/sources.hpp"
#include "report/budget.hpp"

namespace framescope::report {
namespace {

/// Nothing in a code span is markup, a link or a mention.
std::string codeSpan(std::string_view given, bool inTable = false) {
  std::string text;
  size_t ticks = 0, mostTicks = 0;
  for (const char letter : truncateToWidth(printable(given), 400)) {
    ticks = letter == '`' ? ticks + 1 : 0;
    mostTicks = std::max(mostTicks, ticks);
    // A table is cut into cells before its spans are read, and a backslash of the page's would undo an escape.
    text += inTable && letter == '|' ? "¦" : std::string(1, letter);
  }
  const std::string fence(mostTicks + 1, '`'), space = mostTicks > 0 || text.empty() ? " " : "";
  return fence + space + text + space + fence;
}

}  // namespace

std::string verdictsMarkdown(const std::vector<advise::Verdict>& verdicts, const results::Checked& checked) {
  std::string text = fmt::format("### framescope: {}\n\n| | Key | Value | Limit |\n| --- | --- | ---: | ---: |\n",
                                 verdictsSummary(verdicts));
  for (const advise::Verdict& verdict : verdicts) {
    const auto& [limit, actual] = verdict;
    text += fmt::format("| {} | {}{} | {} | {} |\n", verdict.passed() ? "ok" : "**over**", limit.key,
                        limit.name.empty() ? "" : " " + codeSpan(limit.name, true),
                        amountText(actual.value, limit.unit), amountText(limit.most, limit.unit));
  }
  if (!checked.findings.empty()) text += "\n";
  for (const results::Finding& finding : checked.findings) {
    text += fmt::format("- {}{}\n", codeSpan(finding.text),
                        finding.source ? " at " + codeSpan(frame::fileAndLine(*finding.source)) : "");
  }
  return text + (checked.adapter ? fmt::format("\nMeasured on {}.\n", codeSpan(checked.adapter->name)) : "");
}

}  // namespace framescope::report
