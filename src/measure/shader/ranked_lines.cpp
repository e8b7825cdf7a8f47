#include "measure/shader/ranked_lines.hpp"

#include <algorithm>

namespace framescope::measure {

std::vector<HotLine> rankLines(const frame::StageProfile& stage, size_t count) {
  // Taking a region out also changes how the rest is compiled, by about this much.
  constexpr double kSlackPercent = 4;
  std::vector<HotLine> ranked;
  for (const shader::LineProfile* line : stage.costs.hottestLines(SIZE_MAX)) {
    HotLine hot{line, stage.costs.percentOf(line->cost.total())};
    for (const frame::RegionCheck& check : stage.checks) {
      const auto part = check.costByLine.find(line->line);
      const std::optional<stats::Estimate>& measured = check.measuredPercent;
      if (!measured || part == check.costByLine.end()) continue;
      if (measured->low - kSlackPercent <= check.modelledPercent &&
          check.modelledPercent <= measured->high + kSlackPercent)
        continue;
      hot.percent +=
          stage.costs.percentOf(part->second) * (std::max(0.0, measured->median) / check.modelledPercent - 1);
      hot.measured = true;
    }
    hot.percent = std::clamp(hot.percent, 0.0, 100.0);
    ranked.push_back(hot);
  }
  std::ranges::stable_sort(ranked, std::greater(), &HotLine::percent);
  ranked.resize(std::min(count, ranked.size()));
  return ranked;
}

}  // namespace framescope::measure
