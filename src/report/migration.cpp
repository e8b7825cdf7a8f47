#include "report/migration.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {

std::string migrationText(const results::Migration& migration) {
  std::string text;
  for (const auto& [severity, feature, message, suggestion] : migration.issues) {
    const Style style = severity == "error" ? Style::Red : severity == "warning" ? Style::Yellow : Style::Dim;
    text += fmt::format("{} {}\n{:8}{}\n", padToWidth(styled(severity, style), 7), printable(message), "",
                        styled(printable(suggestion), Style::Dim));
  }
  const auto count = [&](const std::string& severity) {
    return counted(std::ranges::count(migration.issues, severity, &results::MigrationIssue::severity), severity);
  };
  const char* verdict =
      migration.compatible ? "All that the page used has a counterpart in WebGPU" : "The page uses what WebGPU lacks";
  text += fmt::format("\n{}: {} and {}.\n", styled(verdict, Style::Bold), count("error"), count("warning"));
  for (const std::string& line : migration.notes) text += printable(line) + "\n";
  return text;
}

}  // namespace framescope::report
