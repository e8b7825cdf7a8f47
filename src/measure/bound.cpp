#include "measure/bound.hpp"

#include <algorithm>

namespace framescope::measure {
namespace {

constexpr double kMostOfItsTime = 0.5;
constexpr double kSurelyLeft = 0.4;
constexpr double kMuchOfItsTime = 0.25;

struct BoundRule {
  Bound bound;
  frame::Probes probes;
  /// The most drastic experiments of the kind: if these remove little, so would the others.
  std::vector<std::string_view> decisive;
};

}  // namespace

std::string_view nameOf(Bound bound) {
  constexpr std::string_view kNames[] = {"vertex", "texture", "bandwidth", "fragment", "compute", "unclear"};
  return kNames[static_cast<size_t>(bound)];
}

Bound boundOf(const Analysis& analysis, const frame::Event& event) {
  if (event.kind == frame::EventKind::Dispatch) return Bound::Compute;
  if (analysis.results.empty()) return Bound::Unclear;
  const std::optional<stats::Ratio>& unrasterised = analysis.result("viewport-1x1").cells.at(event.id).ratio;
  if (!unrasterised) return Bound::Unclear;
  // Noise pulls a ratio towards 1, which must not pass for vertex work.
  if (unrasterised->value > kMostOfItsTime) return unrasterised->low > kSurelyLeft ? Bound::Vertex : Bound::Unclear;

  static const BoundRule rules[] = {
      {Bound::Texture, frame::Probes::Textures, {"textures-quarter", "filter-point"}},
      {Bound::Bandwidth, frame::Probes::Bandwidth, {"msaa-off", "target-narrow", "blend-off"}},
      {Bound::Fragment, frame::Probes::Shading, {}}};
  for (const BoundRule& rule : rules) {
    bool uncounted = false;
    for (const ExperimentResult& result : analysis.results) {
      const Cell& cell = result.cells.at(event.id);
      if (result.experiment->probes != rule.probes || !cell.ratio || !cell.faster()) continue;
      // What is saved by running less of the shader does not show what the rest waits for.
      if (1 - cell.ratio->value / std::min(1.0, cell.work.value_or(1)) < kMuchOfItsTime) continue;
      if (rule.probes == frame::Probes::Shading || cell.work) return rule.bound;
      uncounted = true;
    }
    if (uncounted || std::ranges::any_of(rule.decisive, [&](std::string_view name) {
          return analysis.result(name).cells.at(event.id).untried;
        }))
      break;
  }
  return Bound::Unclear;
}

}  // namespace framescope::measure
