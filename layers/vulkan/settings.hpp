#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framescope::layer {

/// The environment variables of common/protocol.hpp.
struct Settings {
  /// 0 for all.
  uint64_t frames = 0;
  uint64_t spareFrames = 0;
  std::string log;
  std::string renderDocPath;
  std::string triggerFile;
  std::string pipelineFolder;
  bool webGl = false;
  uint64_t countedPasses = 0;

  bool showsFrames() const { return pipelineFolder.empty() && countedPasses == 0; }
};

const Settings& settings();

/// Adds a line to the log.
void tell(std::string_view line);
void tellProblem(std::string_view text);

}  // namespace framescope::layer
