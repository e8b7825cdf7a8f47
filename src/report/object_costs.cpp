#include "report/object_costs.hpp"

#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "frame/sources.hpp"
#include "report/figures.hpp"

namespace framescope::report {
namespace {

constexpr size_t kSubjectsKept = 200;
constexpr size_t kSubjectsListed = 6;
constexpr double kLeastShareListed = 0.01;
constexpr size_t kSubjectBarColumns = 16;

std::string subjectTable(std::string_view title, std::span<const results::SubjectTime> subjects, double longestMs) {
  std::string text = "\n" + styled(title, Style::Bold) + "\n";
  for (const results::SubjectTime& each : subjects.first(std::min(subjects.size(), kSubjectsListed))) {
    if (each.ms < kLeastShareListed * longestMs) break;
    std::string parts = counted(each.draws, "draw");
    for (const auto& [role, ms] : each.msByRole)
      parts += ms < each.ms ? fmt::format(", {} {} ms", printable(role), msText(ms)) : ", " + printable(role);
    text += fmt::format("{:>9} ms {} {}  {}{}\n", msText(each.ms), barText(each.ms / longestMs, kSubjectBarColumns),
                        truncateToWidth(printable(each.name), 50), styled(parts, Style::Dim),
                        each.source ? "  " + printable(frame::fileAndLine(*each.source)) : "");
  }
  return text;
}

}  // namespace

std::vector<results::SubjectTime> subjectsResult(const std::vector<measure::SubjectCost>& costs, measure::SummedBy by) {
  std::vector<results::SubjectTime> all;
  for (const measure::SubjectCost& cost : std::span(costs).first(std::min(costs.size(), kSubjectsKept))) {
    const std::string& name =
        by == measure::SummedBy::Object ? cost.subject->objectName() : cost.subject->materialName();
    all.push_back({name,
                   static_cast<uint64_t>(std::max(1.0, std::round(cost.draws))),
                   cost.ms,
                   {},
                   cost.event,
                   frame::sourceOf(cost.place)});
    for (const auto& [role, ms] : cost.msByRole) {
      if (!role.empty()) all.back().msByRole[role] = ms;
    }
  }
  return all;
}

std::string subjectsText(std::span<const results::SubjectTime> objects,
                         std::span<const results::SubjectTime> materials) {
  if (objects.empty() || objects[0].ms == 0) return "";
  const double longestMs = std::max(objects[0].ms, materials.empty() ? 0 : materials[0].ms);
  const auto same = [](const results::SubjectTime& a, const results::SubjectTime& b) { return a.ms == b.ms; };
  const bool addsNothing = std::ranges::all_of(materials, [&](const results::SubjectTime& material) {
    return std::ranges::any_of(objects, [&](const results::SubjectTime& object) { return same(material, object); });
  });
  return subjectTable("GPU time by object", objects, longestMs) +
         (addsNothing ? "" : subjectTable("GPU time by material", materials, longestMs));
}

}  // namespace framescope::report
