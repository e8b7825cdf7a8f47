#include "report/driver_counters.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

std::string counterValueText(double value) {
  return value >= 0 && value < 0x1p63 && value == std::floor(value) ? countText(static_cast<uint64_t>(value))
                                                                    : fmt::format("{:.4g}", value);
}

std::string besideOurs(const results::CountedPass& pass, const std::string& counter) {
  if (!pass.ours) return "";
  const auto& [vertices, primitives, fragments, passed] = *pass.ours;
  if (counter == "INPUT_ASSEMBLY_VERTICES") return "ours: " + countText(vertices);
  if (counter == "INPUT_ASSEMBLY_PRIMITIVES") return "ours: " + countText(primitives);
  if (counter != "FRAGMENT_SHADER_INVOCATIONS" || !fragments) return "";
  return fmt::format("ours: {} rasterised{}", countText(*fragments),
                     passed ? ", " + counted(*passed, "sample") + " passed" : "");
}

}  // namespace

std::string driverCountersText(const results::DriverCounters& counters) {
  std::string text = counters.counters.empty()
                         ? "The driver gives no counters here.\n"
                         : fmt::format("{} of {}, from {}\n", counted(counters.counters.size(), "counter"),
                                       printable(counters.driver), counted(counters.replays, "replay"));
  size_t width = 0;
  for (const results::DriverCounter& counter : counters.counters)
    width = std::max(width, displayWidth(printable(counter.name)));
  for (const results::CountedPass& pass : counters.passes) {
    if (pass.values.empty()) continue;
    text += "\n" + styled(fmt::format("{} (event {})", printable(pass.event.name), pass.event.id), Style::Bold) + "\n";
    for (const results::DriverCounter& counter : counters.counters) {
      const double* value = pass.values.find(counter.name);
      if (!value) continue;
      const std::string after = counter.unit == "generic" ? besideOurs(pass, counter.name) : counter.unit;
      text += fmt::format("  {} {:>14}{}\n", padToWidth(printable(counter.name), width), counterValueText(*value),
                          after.empty() ? "" : "  " + after);
    }
  }
  if (!counters.missing.empty()) text += "\n";
  for (const std::string& missing : counters.missing)
    text += wrappedText(printable(missing), 0, terminalWidth()) + "\n";
  return text;
}

}  // namespace framescope::report
