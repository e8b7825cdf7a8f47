#include "report/doctor.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"

namespace framescope::report {

std::string doctorText(const results::Doctor& doctor) {
  using results::Health;
  std::string text;
  for (const auto& [name, health, detail, advice] : doctor.checks) {
    const Style style = health == Health::Ok ? Style::Green : health == Health::Limited ? Style::Yellow : Style::Red;
    text += fmt::format("{} {:19} {}\n", padToWidth(styled(nameOf(health), style), 8), name, printableLines(detail));
    if (!advice.empty()) text += fmt::format("{:29}{}\n", "", styled(advice, Style::Dim));
  }
  return text;
}

}  // namespace framescope::report
