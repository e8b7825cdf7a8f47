// Calls that make the script wait for the GPU or for its process.
#include <algorithm>
#include <map>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kLeastShareBlocked = 0.15;

struct BlockingCall {
  const timeline::Page* page;
  /// The place that waited longest.
  const timeline::Site* site = nullptr;
  /// In one frame.
  double calls = 0;
  double ms = 0;

  Words words() const {
    Words words{fmt::format("{} blocks the script for {}, in {}", site->call, partOfFrameText(*page, ms),
                            eachFrameText(*page, calls, "call")),
                {cure()}};
    if (page->loads.gpu > 0.5 * ms)
      words.details.push_back(fmt::format("Of that, up to {} ms is the GPU's own work, which would remain.",
                                          msText(std::min(ms, page->loads.gpu))));
    return words;
  }

  std::string cure() const {
    const std::string& call = site->call;
    if (call == "getError")
      return "Each call waits for the browser's GPU process. Call it only in a debug build; the console shows the "
             "errors anyway.";
    if (call == "finish" || call == "clientWaitSync")
      return "Leave it out, or poll a fence with no timeout in a later frame.";
    if (call == "readPixels" || call == "getBufferSubData")
      return "It waits until the GPU has drawn everything before it. Read into a PIXEL_PACK_BUFFER, set a fence, and "
             "fetch the bytes once that has passed.";
    if (call == "toDataURL" || call == "getImageData")
      return "It waits for the GPU and copies the picture back. Use toBlob or createImageBitmap, or do it less often.";
    if (call.starts_with("getProgram") || call.starts_with("getShader"))
      return "It waits for the compiler. Compile once, while loading, and ask only after COMPLETION_STATUS_KHR is "
             "true.";
    return "Each call may wait for the browser's GPU process. Ask once, and keep the answer.";
  }
};

}  // namespace

void blockingCall(const timeline::Page& page, Findings& findings) {
  std::map<std::string_view, BlockingCall> byCall;
  double totalMs = 0;
  for (const timeline::Site& site : page.recording.sites) {
    if (site.ms <= 0 || site.call == "mapAsync" || site.call == "onSubmittedWorkDone") continue;
    BlockingCall& call = byCall.try_emplace(site.call, BlockingCall{&page, &site}).first->second;
    if (site.ms > call.site->ms) call.site = &site;
    call.calls += page.perFrame(site.calls);
    call.ms += site.ms;
    totalMs += site.ms;
  }
  for (auto& [name, call] : byCall) {
    // The totals hold the hitches too, which have a finding of their own.
    const double share = call.ms / totalMs;
    call.ms = share * page.usual.did.blockedMs;
    if (page.frames.empty() || call.ms < kLeastShareBlocked * page.usual.ms) continue;
    // With no wait, the GPU's work runs beside the script.
    const double overlapMs = std::min({page.loads.script, page.loads.gpu, call.ms});
    const double wastedMs = share * std::min(page.loads.blocking, page.usual.did.blockedMs);
    Finding& finding =
        findings.emplace_back(pageFinding("blocking-call", call, page, {.script = overlapMs, .blocking = wastedMs},
                                          wastedMs, timeline::usersPlace(call.site)));
    finding.minor &= wastedMs < 0.25 * page.usual.ms;
  }
}

}  // namespace framescope::advise
