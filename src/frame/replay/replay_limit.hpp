#pragma once

namespace framescope::frame {

/// How long a replay may take before it is given up, going by the unchanged frame's own time.
struct ReplayLimit {
  /// Covers a busy machine, and the compiling of one changed shader.
  double leastSeconds = 10;
  /// The unchanged frame's loading and first run, which compile its shaders, and then one more run.
  double coldSeconds = 0;
  double warmSeconds = 0;

  /// `work` is how many times the frame's work the replay does.
  double seconds(double work) const { return leastSeconds + 10 * coldSeconds + 30 * warmSeconds * work; }
};

}  // namespace framescope::frame
