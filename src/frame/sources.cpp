#include "frame/sources.hpp"

#include <fmt/format.h>

namespace framescope::frame {

results::Source sourceOf(const capture::StackFrame& place) {
  return {place.url, place.line, place.column, place.function, place.source, place.file};
}

std::optional<results::Source> sourceOf(const capture::StackFrame* place) {
  return place ? std::optional(sourceOf(*place)) : std::nullopt;
}

std::string fileAndLine(const results::Source& source) {
  return fmt::format("{}:{}", source.file.empty() ? source.url : source.file, source.line);
}

results::Conditions conditionsResult(const capture::Conditions& conditions) {
  results::Conditions result{static_cast<uint32_t>(conditions.width),
                             static_cast<uint32_t>(conditions.height),
                             conditions.scale,
                             conditions.cpuSlowdown,
                             conditions.deterministic,
                             conditions.storageState};
  for (const auto& [kind, text] : conditions.steps) result.steps.push_back({kind, text});
  return result;
}

}  // namespace framescope::frame
