#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.hpp"

namespace framescope::capture {

struct Step {
  /// "click", "eval" or "wait-for".
  std::string kind;
  /// The selector or the script.
  std::string text;

  friend bool operator==(const Step&, const Step&) = default;
};

/// How a page is run. A capture that does not say was made under the defaults.
struct Conditions {
  /// In CSS pixels.
  int width = 1280;
  int height = 720;
  double scale = 1;
  double cpuSlowdown = 1;
  bool deterministic = false;
  /// Only whether there was one, since it holds secrets.
  bool storageState = false;
  std::vector<Step> steps;

  friend bool operator==(const Conditions&, const Conditions&) = default;
};

/// As a capture's metadata and a saved watch run have them. Throws Json::exception for another shape.
Conditions readConditions(const Json& json);

/// A sentence that says how they differ, or empty.
std::string differenceText(const Conditions& a, const Conditions& b);

}  // namespace framescope::capture
