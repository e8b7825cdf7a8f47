#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frame/change.hpp"
#include "stats/estimate.hpp"
#include "stats/paired.hpp"

// An edited shader, held against the original in one draw or dispatch.
namespace framescope::frame {

struct Revision {
  /// Of the kind kShaderChange, with that one event as its target.
  Change change;
  std::vector<shader::Stage> replaced;
  std::vector<std::string> warnings;
};

/// How one buffer or texture that the event writes differs afterwards.
struct OutputDifference {
  ObjectId resource{};
  /// Of texels, or of a buffer's 32-bit words.
  uint64_t differing = 0;
  uint64_t total = 0;
  /// Of a channel's value; for a buffer, of its words as the shader's type has them, where that is one kind of number.
  std::optional<double> largest;
  /// Over the texels or words that differ.
  std::optional<double> mean;
};

struct RevisionResult {
  std::optional<stats::Estimate> oldMs;
  std::optional<stats::Estimate> newMs;
  /// New over old. Never significant for an event that is too small to time.
  std::optional<stats::Ratio> ratio;
  std::vector<OutputDifference> differences;
  /// The original differs from itself between two runs, so `differences` need not be the edit's doing.
  bool unrepeatable = false;
  std::vector<std::string> warnings;
};

}  // namespace framescope::frame
