#pragma once

#include <string>
#include <vector>

namespace framescope::record {

enum class WantedApis { WebGl, Both };

/// What has been seen of a page.
struct PageSigns {
  struct Worker {
    /// "service" or "shared".
    std::string kind;
    std::string url;
  };

  /// Whether it has submitted anything.
  bool webGpu = false;
  /// It asked for an adapter and got none.
  bool refusedAdapter = false;
  /// It had an uncaught exception.
  bool threw = false;
  /// Empty if its origin is secure.
  std::string insecureOrigin;
  /// Those that hold a WebGPU device, and are older than the probe.
  std::vector<Worker> workers;
  /// A handler that nothing has set off, such as `click on <button> "Start"`.
  std::string input;
};

/// Why the page shows no work of the wanted kind, and the cure, as whole sentences with no last full stop.
std::string explainMissingWork(const PageSigns& signs, WantedApis wanted);

}  // namespace framescope::record
