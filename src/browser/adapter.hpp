#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"

namespace framescope::browser {

/// A WebGPU adapter, as the browser describes it.
struct AdapterInfo {
  std::string vendor;
  std::string architecture;
  std::string device;
  std::string description;
  bool software = false;
  std::vector<std::string> features;
  std::map<std::string, uint64_t> limits;

  /// For people, such as "NVIDIA GeForce RTX 4070". A software adapter's ends in "(software)".
  std::string name() const;
  bool hasFeature(std::string_view feature) const;
  bool onlyCompatibilityMode() const;
  /// Members that are missing or of another type stay empty.
  static AdapterInfo fromJson(const Json& json);
};

}  // namespace framescope::browser
