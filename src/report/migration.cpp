#include "report/migration.hpp"

#include <array>
#include <set>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {
namespace {

struct MigrationSeverity {
  const char* name;
  Style style;
};

constexpr std::array<MigrationSeverity, 3> kMigrationSeverities{
    {{"error", Style::Red}, {"warning", Style::Yellow}, {"info", Style::Dim}}};

size_t countIssues(const Json& issues, const char* severity) {
  return std::ranges::count_if(issues, [&](const Json& issue) { return issue["severity"] == severity; });
}

}  // namespace

Json joinMigrationReports(const Json& reports) {
  Json issues = Json::array();
  std::set<std::string> features, notes;
  for (const auto& [severity, style] : kMigrationSeverities) {
    for (const Json& report : reports) {
      for (const Json& issue : report.at("issues")) {
        if (issue.at("severity") == severity && features.insert(issue.value("feature", "")).second)
          issues.push_back(issue);
      }
    }
  }
  for (const Json& report : reports) {
    for (const Json& text : report.at("notes")) notes.insert(text.get<std::string>());
  }
  return {{"compatible", countIssues(issues, "error") == 0}, {"issues", issues}, {"notes", notes}};
}

std::string migrationText(const Json& report) {
  const Json& issues = report["issues"];
  std::string text;
  for (const auto& [severity, style] : kMigrationSeverities) {
    for (const Json& issue : issues) {
      if (issue["severity"] != severity) continue;
      text +=
          fmt::format("{} {}\n{:8}{}\n", padToWidth(styled(severity, style), 7), printable(issue.value("message", "")),
                      "", styled(printable(issue.value("suggestion", "")), Style::Dim));
    }
  }
  const std::string verdict = report["compatible"] == true ? "All that the page used has a counterpart in WebGPU"
                                                           : "The page uses what WebGPU lacks";
  text +=
      fmt::format("\n{}: {} and {}.\n", styled(verdict, Style::Bold), counted(countIssues(issues, "error"), "error"),
                  counted(countIssues(issues, "warning"), "warning"));
  for (const Json& line : report["notes"]) text += printable(line.get<std::string>()) + "\n";
  return text;
}

}  // namespace framescope::report
