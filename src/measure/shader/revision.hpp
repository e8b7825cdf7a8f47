#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/terminal.hpp"
#include "measure/session.hpp"
#include "stats/estimate.hpp"
#include "stats/paired.hpp"
#include "webgpu/rewrite/rerun.hpp"

// An edited shader, held against the original in one draw or dispatch.
namespace framescope::measure {

struct Revision {
  webgpu::Shaders shaders;
  std::vector<shader::Stage> replaced;
  std::vector<std::string> warnings;
};

/// Puts `source` in place of each stage whose entry point it has, or only of `stage`. Throws if there is none, or if
/// the edit seems meant for an entry point that it misnames.
Revision revise(const webgpu::Shaders& original, const std::string& source, const std::string& name,
                std::optional<shader::Stage> stage);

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

/// Throws Error(BadInput), with the compiler's message, if the edit does not compile or does not fit the pipeline,
/// and with the line if one of its loops does not end.
RevisionResult measureRevision(Session& session, const webgpu::Model& model, const frame::Event& event,
                               const Revision& revision, double budgetSeconds, Progress& progress);

}  // namespace framescope::measure
