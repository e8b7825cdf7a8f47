#include "report/significance.hpp"

#include <cmath>

#include <fmt/format.h>

namespace framescope::report {

std::string whyNotSignificant(const stats::Ratio& ratio) {
  if (ratio.significant) return "";
  if (ratio.low <= 1 && ratio.high >= 1) return "The interval includes no change at all.";
  if (std::abs(ratio.value - 1) < stats::kLeastChange) {
    return fmt::format("A change of under {:.0f}% never counts, since where resources lie in memory can cause as much.",
                       100 * stats::kLeastChange);
  }
  return fmt::format(
      "The 95% interval suggests that it is {}, but a verdict needs 99%, and noise alone would give such a result "
      "{:.1f}% of the time. Measure again, or on a quieter machine, to be surer.",
      ratio.value < 1 ? "faster" : "slower", 100 * ratio.p);
}

}  // namespace framescope::report
