#pragma once

#include "base/terminal.hpp"
#include "frame/shader_profile.hpp"
#include "frame/workbench.hpp"
#include "shader/weights.hpp"

namespace framescope::frame {

struct BenchmarkSuite {
  const std::vector<shader::Microbenchmark>& benchmarks;
  /// A frame with one timed event for each benchmark, which runs it in so many groups of invocations.
  std::function<std::unique_ptr<PreparedFrame>(const std::vector<uint32_t>& groups)> prepare;
  uint32_t groupSize = 0;
  uint32_t mostGroups = 0;
};

/// As Backend::calibrate.
Calibration calibrateWith(const BenchmarkSuite& suite, const browser::AdapterInfo& adapter,
                          std::string_view browserVersion, bool fresh, Progress& progress);

}  // namespace framescope::frame
