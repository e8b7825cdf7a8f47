#include "browser/adapter.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace framescope::browser {

std::string AdapterInfo::name() const {
  std::string text = description;
  if (text.empty()) text = vendor + (vendor.empty() || architecture.empty() ? "" : " ") + architecture;
  if (architecture == "swiftshader") text = "SwiftShader";
  return (text.empty() ? "unknown adapter" : text) + (software ? " (software)" : "");
}

bool AdapterInfo::hasFeature(std::string_view feature) const {
  return std::ranges::find(features, feature) != features.end();
}

bool AdapterInfo::onlyCompatibilityMode() const {
  // A browser from before that mode has neither the feature nor this limit.
  return !hasFeature("core-features-and-limits") && limits.contains("maxStorageBuffersInVertexStage");
}

AdapterInfo AdapterInfo::fromJson(const Json& json) {
  if (!json.is_object()) return {};
  const auto text = [&](const char* key) {
    return json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : "";
  };
  AdapterInfo info{text("vendor"), text("architecture"), text("device"), text("description")};
  info.software = json.contains("software") && json["software"] == true;
  if (json.contains("features")) {
    for (const Json& feature : json["features"]) {
      if (feature.is_string()) info.features.push_back(feature.get<std::string>());
    }
  }
  if (json.contains("limits")) {
    for (const auto& limit : json["limits"].items()) {
      const bool fits = limit.value().is_number() && limit.value() >= 0.0 && limit.value() < 1e19;
      if (fits) info.limits[limit.key()] = limit.value().get<uint64_t>();
    }
  }
  return info;
}

}  // namespace framescope::browser
