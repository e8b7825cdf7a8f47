#include "report/budget.hpp"

#include <algorithm>
#include <cmath>

#include "base/units.hpp"

namespace framescope::report {

using advise::Verdict;
using Unit = advise::Limit::Unit;

std::string amountText(double amount, Unit unit) {
  if (unit == Unit::Milliseconds) return msText(amount) + " ms";
  const auto whole = static_cast<uint64_t>(std::min(amount, 1e18));
  return unit == Unit::Bytes ? sizeText(whole) : countText(whole);
}

std::string verdictsSummary(const std::vector<Verdict>& verdicts) {
  const auto over = std::ranges::count(verdicts, false, &Verdict::passed);
  return over == 0 ? "Within budget."
                   : fmt::format("Over budget on {} of {}.", over, counted(verdicts.size(), "limit"));
}

results::Checked checkedResult(const std::vector<Verdict>& verdicts) {
  results::Checked checked{std::ranges::all_of(verdicts, &Verdict::passed)};
  for (const Verdict& verdict : verdicts) {
    const auto& [limit, actual] = verdict;
    results::BudgetCheck check{limit.key, limit.most, actual.value, verdict.passed(), results::Basis::Counted,
                               limit.name};
    if (limit.unit == Unit::Milliseconds) {
      check.basis = results::Basis::Measured;
      check.low = actual.low;
      check.high = actual.high;
    }
    checked.checks.push_back(check);
  }
  return checked;
}

std::string verdictsText(const std::vector<Verdict>& verdicts) {
  std::string text;
  for (const Verdict& verdict : verdicts) {
    const auto& [limit, actual] = verdict;
    text +=
        fmt::format("{} {} {}, limit {}", verdict.passed() ? styled("ok  ", Style::Green) : styled("OVER", Style::Red),
                    padToWidth(limit.key + (limit.name.empty() ? "" : " " + printable(limit.name)), 20),
                    amountText(actual.value, limit.unit), amountText(limit.most, limit.unit));
    // Sizes are shown in units of 1,024, so a limit of "256 KB" would look changed.
    if (limit.unit == Unit::Bytes && limit.most >= 1024 && std::fmod(limit.most, 1000) == 0)
      text += fmt::format(" ({} bytes)", countText(static_cast<uint64_t>(std::min(limit.most, 1e18))));
    // The two may round to the same figure.
    if (!verdict.passed()) text += ", over by " + amountText(actual.value - limit.most, limit.unit);
    if (actual.low < limit.most && limit.most < actual.high)
      text += fmt::format(" (too close to be sure: {} to {} ms)", msText(actual.low), msText(actual.high));
    text += "\n";
  }
  return text + styled(verdictsSummary(verdicts), Style::Bold) + "\n";
}

}  // namespace framescope::report
