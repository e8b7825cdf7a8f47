#include "advise/ranking.hpp"

#include <algorithm>

namespace framescope::advise {
namespace {

/// Of the frame interval. A smaller gain would not be noticed.
constexpr double kLeastShareGiven = 0.05;

void judgeForPage(Finding& finding, const timeline::Page& page, const Facts& frame) {
  if (finding.savedMs) {
    // The replay had the machine to itself, so only its proportions carry over.
    const double share = shareOfFrame(frame.model, frame.timing, finding.savedMs->value);
    const bool timed = page.usual.gpuMs && !page.gpuAtMost;
    finding.givesBackMs = page.givesBack({.gpu = timed ? share * *page.usual.gpuMs : finding.savedMs->value});
  }
  if (finding.isError || page.reason == timeline::Page::Reason::NoFrames) return;
  // A page that presents nothing has no rate to keep up with, so all of its GPU time is someone's wait.
  finding.minor = finding.givesBackMs ? page.presents && *finding.givesBackMs < kLeastShareGiven * page.usual.ms
                                      : page.limit != timeline::Limit::Gpu || finding.event == 0;
}

}  // namespace

void rankByGpuTime(Findings& findings) {
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
    return std::pair(finding.isError, finding.savedMs ? finding.savedMs->value : 0);
  });
}

void leadWithCauses(Findings& findings) {
  for (auto cause = findings.begin(); cause != findings.end(); ++cause) {
    if (!cause->isCause) continue;
    const auto symptom = std::find_if(findings.begin(), cause, [&](const Finding& other) {
      return other.event == cause->event && !other.isCause && !other.isError && (other.atMost || other.damage > 0) &&
             other.minor == cause->minor;
    });
    std::rotate(symptom, cause, std::next(cause));
  }
}

void rankForPage(Findings& findings, const timeline::Page& page, const Facts* frame) {
  // A replay times every draw, and tries changes on it.
  if (frame && frame->timing.method != measure::TimingMethod::WallClock)
    std::erase_if(findings, [](const Finding& finding) { return finding.ofPage && finding.isGpuTime; });
  for (Finding& finding : findings) {
    if (!finding.ofPage && frame) judgeForPage(finding, page, *frame);
  }
  std::ranges::stable_sort(findings, std::greater(), [&](const Finding& finding) {
    // A software GPU's times say little of a real one's, and counts, script and calls do.
    const bool carriesOver = (finding.ofPage && !finding.isGpuTime) || finding.isCause;
    const double worthMs = worthOf(finding.givesBackMs.value_or(0), finding.damage);
    return std::tuple(finding.isError, finding.isUrgent, !finding.minor, carriesOver && page.recording.softwareAdapter,
                      worthMs, finding.ofPage, finding.costMs);
  });
  leadWithCauses(findings);
}

}  // namespace framescope::advise
