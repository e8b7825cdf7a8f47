#pragma once

#include "base/json.hpp"
#include "results/results.hpp"

namespace framescope::test {

/// Events from JSON that has what a timeline needs of them.
inline std::vector<results::TimedEvent> timedEvents(const Json& list) {
  // Made-up ids may start at 0, which means none.
  const auto idAt = [](const Json& event, const char* key) {
    return event.contains(key) ? event[key].get<uint32_t>() + 1 : 0;
  };
  std::vector<results::TimedEvent> events;
  for (const Json& each : list) {
    events.push_back({{.id = idAt(each, "id"),
                       .parent = idAt(each, "parent"),
                       .frame = each.value("frame", 0U),
                       .name = each.value("name", "")}});
    if (each.contains("ms")) events.back().ms.emplace().interval.median = each["ms"].at("median").get<double>();
    if (each.contains("startMs")) events.back().startMs = each["startMs"].get<double>();
  }
  return events;
}

}  // namespace framescope::test
