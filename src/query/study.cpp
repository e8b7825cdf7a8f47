#include "query/study.hpp"

#include "base/assets.hpp"
#include "query/machine_code.hpp"
#include "report/analysis.hpp"
#include "report/findings.hpp"
#include "report/isa/machine_code.hpp"
#include "report/object_costs.hpp"
#include "report/page.hpp"
#include "report/page_timeline.hpp"
#include "report/shader/profile_result.hpp"
#include "report/timing.hpp"
#include "report/verification.hpp"

namespace framescope::query {

void Study::time(frame::Backend& backend, const measure::TimingOptions& options, Progress& progress) {
  const frame::Model& model = capture_.model();
  if (!capture_.cutOff()) verified_ = report::verificationResult(model, backend.verify(model, capture_.results()));
  if (verified_ && !verified_->identical) {
    warn(fmt::format(
        "the replay differs from what the page produced, first in {}. `framescope replay --verify` shows how",
        verified_->differences[0].differingResource.name));
  }
  timing_ = measure::timeEvents(backend, model, options, progress);
  constexpr double kSecondsForNan = 2;
  const auto [first, stoppedAt] = measure::findFirstNan(backend, capture_, kSecondsForNan, progress);
  nan_ = first;
  if (stoppedAt) timing_.notes.push_back(fmt::format("There was no time to look for NaN from event {} on.", stoppedAt));
}

void Study::diagnose(frame::Backend& backend, size_t shaders, double seconds, Progress& progress) {
  diagnosis_ = measure::diagnose(backend, capture_.model(), timing_, shaders, seconds, progress);
}

void Study::compile(native::MachineCodeSession& compiler) {
  std::vector<native::MachineCode> compiled;
  for (const frame::ShaderProfile& profile : diagnosis_.shaders) {
    compiled.push_back(compiler.compile(capture_.model(), capture_.model().event(profile.event)));
    addLineCounts(compiled.back(), lineCountsOf(profile));
  }
  machineCode_ = std::move(compiled);
}

results::Report Study::report() const {
  // Each has a cell for every experiment, and the report is one file.
  constexpr size_t kEventsInTable = 2000;
  const frame::Model& model = capture_.model();
  const auto& [shaders, analysis] = diagnosis_;
  const auto compiled = machineCode_ ? std::span(*machineCode_) : std::span<const native::MachineCode>();
  results::Report result{
      .version = std::string(version()),
      .info = capture_.info(),
      .verified = verified_,
      .timing = report::timingResult(model, timing_),
      .pipelines = report::pipelinesResult(model, timing_),
      .findings = report::wordedFindings({model, habits_, timing_, analysis, shaders, compiled,
                                          watched_ ? &watched_->page : nullptr, nan_ ? &*nan_ : nullptr}),
      .partial = report::partialText(analysis)};
  using enum measure::SummedBy;
  result.objects = report::subjectsResult(subjectCosts(model, timing_, Object), Object);
  result.materials = report::subjectsResult(subjectCosts(model, timing_, Material), Material);
  if (watched_) {
    result.page = report::pageResult(watched_->page, result.findings);
    result.timeline = report::pageTimeline(watched_->page);
  }
  for (const frame::ShaderProfile& profile : shaders) result.shaders.push_back(report::profileResult(model, profile));
  if (!analysis.results.empty()) {
    // The timing's notes have their own place.
    result.analysis.emplace(report::analysisResult(model, timing_, analysis, kEventsInTable)).howTimed.notes =
        report::analysisNotes(analysis);
  }
  if (!machineCode_) return result;
  auto& listed = result.machineCode.emplace();
  for (const native::MachineCode& code : compiled) listed.push_back(report::machineCodeResult(model, code));
  return result;
}

}  // namespace framescope::query
