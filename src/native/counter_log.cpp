#include "native/counter_log.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include "base/units.hpp"
#include "common/protocol.hpp"

namespace framescope::native {
namespace {

std::string lackOf(std::string_view what, const std::string& driver) {
  if (what == protocol::kStatistics) return fmt::format("{} has no pipeline statistics.", driver);
  if (what == protocol::kPermission) {
    return fmt::format(
        "{} has performance counters, but refused the lock on them. Close other profilers. On AMD, the GPU's "
        "power_dpm_force_performance_level must be auto.",
        driver);
  }
  return fmt::format(
      "{} offers no counters through VK_KHR_performance_query. Intel's driver offers them only to root, or after "
      "`sysctl dev.i915.perf_stream_paranoid=0` (dev.xe.observation_paranoid on newer chips); NVIDIA's never does.",
      driver);
}

struct Column {
  std::string name;
  bool addsUp = false;
};

}  // namespace

results::DriverCounters readCounterLog(std::span<const std::string> lines, size_t passes) {
  results::DriverCounters found{.basis = results::Basis::Measured, .passes = std::vector<results::CountedPass>(passes)};
  std::map<size_t, std::vector<Column>> rounds;
  std::map<std::pair<size_t, size_t>, size_t> buffers;
  std::vector<std::string> leftOut;
  for (const std::string& line : lines) {
    std::vector<std::string> fields;
    const auto is = [&](std::string_view prefix) {
      if (line.starts_with(prefix)) boost::split(fields, line.substr(prefix.size()), boost::is_any_of("\t"));
      return line.starts_with(prefix);
    };
    if (is(protocol::kDriver)) {
      found.driver = fields[0];
    } else if (is(protocol::kLacks)) {
      found.missing.push_back(lackOf(fields[0], found.driver));
    } else if (is(protocol::kLeftOut)) {
      leftOut.push_back(fields[0]);
    } else if (is(protocol::kCounter) && fields.size() == 7) {
      std::string name = fields[2];
      for (int copy = 2; std::ranges::count(found.counters, name, &results::DriverCounter::name) > 0; ++copy)
        name = fmt::format("{} ({})", fields[2], copy);
      found.counters.push_back({name, fields[3], fields[1], fields[5], fields[6]});
      rounds[std::stoul(fields[0])].push_back({name, fields[4] == "1"});
    } else if (is(protocol::kCounts) && fields.size() > 2) {
      const size_t round = std::stoul(fields[0]), pass = std::stoul(fields[1]);
      const bool isFirst = buffers[{round, pass}]++ == 0;
      results::ByName<double>& values = found.passes.at(pass).values;
      for (size_t index = 0; index < std::min(rounds[round].size(), fields.size() - 2); ++index) {
        const Column& column = rounds[round][index];
        // A rate over several command buffers cannot be had from the rate of each.
        values[column.name] += isFirst || column.addsUp ? std::strtod(fields[index + 2].c_str(), nullptr) : NAN;
      }
    }
  }
  for (results::CountedPass& pass : found.passes)
    std::erase_if(pass.values, [](const auto& value) { return !std::isfinite(value.second); });
  if (!leftOut.empty()) {
    found.missing.push_back(fmt::format(
        "The driver can take {} only by running one command buffer several times, which a browser does not allow.",
        listOfNames(leftOut)));
  }
  found.replays = rounds.size();
  return found;
}

}  // namespace framescope::native
