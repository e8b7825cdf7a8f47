#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "measure/analysis.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// Something that a developer can act on. Its text holds the page's labels as they are.
struct Finding {
  /// Such as "hot-draw" or "redundant-state". docs/analysis.md lists them.
  std::string kind;
  /// The event that it is about, or 0.
  EventId event = 0;
  /// One sentence, with its figures.
  std::string text;
  /// Further evidence and what to do, a line each.
  std::vector<std::string> details;
  /// "measured" or "counted".
  std::string basis = "counted";
  /// The experiment that the saving comes from.
  std::string experiment;
  /// In one frame.
  std::optional<stats::Interval> savedMs;
  /// Whether that is only a ceiling, since no change was tried that would keep the picture.
  bool atMost = false;
};

/// Whether a draw or dispatch takes enough of one frame to be worth a developer's time.
bool isHot(const webgpu::Model& model, const measure::Timing& timing, const frame::Event& event);

/// What the experiments say of each hot event, and of changes to many at once.
std::vector<Finding> experimentFindings(const webgpu::Model& model, const measure::Timing& timing,
                                        const measure::Analysis& analysis);

/// What the calls alone show. Needs no GPU.
std::vector<Finding> streamFindings(const webgpu::OpenCapture& capture);

/// Both, ranked: errors, then by the time saved, then those that have no measured saving.
std::vector<Finding> rankedFindings(const webgpu::OpenCapture& capture, const measure::Timing& timing,
                                    const measure::Analysis& analysis);

/// Puts more among ranked findings: by their savings, or else after what is modelled and before the rest.
void insertRanked(std::vector<Finding>& findings, const std::vector<Finding>& more);

Json findingsJson(const std::vector<Finding>& findings);
/// The first `most`, numbered, and a line for the rest.
std::string findingsText(const std::vector<Finding>& findings, size_t most);

}  // namespace framescope::report
