#include "report/shader/hot_lines.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/units.hpp"
#include "frame/describe.hpp"
#include "report/shader/profile_json.hpp"
#include "report/shader/stage_text.hpp"
#include "report/shader/wording.hpp"

namespace framescope::report {

std::vector<HotLine> hotLinesOf(std::span<const measure::ShaderProfile> profiles) {
  constexpr double kLeastShareOfEvent = 0.2;
  std::vector<HotLine> hot;
  for (const measure::ShaderProfile& profile : profiles) {
    for (const measure::StageProfile& stage : profile.stages) {
      if (!stage.ms || !profile.ms || stage.ms->median < kLeastShareOfEvent * profile.ms->median) continue;
      for (const wgsl::LineProfile* line : stage.costs.hottestLines(1)) {
        const double percent = stage.costs.percentOf(line->cost.total());
        const double ms = percent / 100 * stage.ms->median;
        hot.push_back({profile.event,
                       fmt::format("line {} of the {} shader is {:.0f}% of its cost ({}), about {} ms", line->line,
                                   stageName(stage.code.stage), percent, costPartsText(line->cost), msText(ms)),
                       sourceExcerpt(wgsl::LineIndex(stage.code.source), line->line), ms});
      }
    }
  }
  std::ranges::stable_sort(hot, std::greater(), &HotLine::ms);
  return hot;
}

std::string hotLinesText(const frame::Model& model, std::span<const measure::ShaderProfile> profiles) {
  std::string text;
  for (const HotLine& line : hotLinesOf(profiles)) {
    text += fmt::format("  {} (event {}): {}\n      {}\n", printable(nameOf(model, model.event(line.event))),
                        line.event, line.summary,
                        styled(truncateToWidth(line.source, std::max<size_t>(terminalWidth(), 40) - 6), Style::Dim));
  }
  if (text.empty()) return "";
  return fmt::format("\n{} (modelled; `framescope shader --event ID` has the rest)\n{}",
                     styled("Hot shader lines", Style::Bold), text);
}

Json shaderProfilesJson(const frame::Model& model, std::span<const measure::ShaderProfile> profiles) {
  Json json = Json::array();
  for (const measure::ShaderProfile& profile : profiles) json.push_back(shaderProfileJson(model, profile));
  return json;
}

}  // namespace framescope::report
