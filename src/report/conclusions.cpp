#include "report/conclusions.hpp"

#include "base/json.hpp"
#include "report/analysis.hpp"
#include "report/shader/hot_lines.hpp"
#include "report/shader/profile_json.hpp"

namespace framescope::report {

std::vector<Finding> addConclusions(Json& data, const webgpu::OpenCapture& capture, const measure::Timing& timing,
                                    const measure::Analysis& analysis, std::span<const frame::ShaderProfile> shaders) {
  // Each has a cell for every experiment, and the report is one file.
  constexpr size_t kEventsInTable = 2000;
  const webgpu::Model& model = capture.model();
  data["shaders"] = Json::array();
  for (const frame::ShaderProfile& profile : shaders) data["shaders"].push_back(shaderProfileJson(model, profile));
  std::vector<Finding> findings = rankedFindings(capture, timing, analysis);
  addHotLines(findings, model, timing, shaders);
  data["findings"] = findingsJson(findings);
  if (analysis.stopped) data["partial"] = partialText(analysis);
  if (!analysis.results.empty()) {
    data["analysis"] = analysisJson(model, timing, analysis, kEventsInTable);
    // Those of the timing have their own place.
    data["analysis"]["notes"] = analysisNotes(analysis);
  }
  return findings;
}

}  // namespace framescope::report
