// The hitches of each cause, together.
#include <algorithm>
#include <map>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

using timeline::Cause;
using timeline::Hitch;

constexpr size_t kHitchesListed = 5;
/// Any busy machine gives a page the odd slow frame. These are more than that.
constexpr double kLeastLostMs = 100;
constexpr size_t kFewestUnclear = 4;

struct Hitches {
  const timeline::Page& page;
  std::vector<const Hitch*> hitches;

  const Hitch& longest() const { return *std::ranges::max(hitches, {}, &Hitch::excessMs); }

  Words words() const {
    std::string list;
    for (const Hitch* hitch : std::span(hitches).first(std::min(hitches.size(), kHitchesListed)))
      list += fmt::format("{}{} ({} ms)", list.empty() ? "" : ", ", hitch->frame.number, msText(hitch->frame.ms));
    const bool one = hitches.size() == 1;
    return {fmt::format("{} of {}{} ms{}: {}", one ? "A hitch" : countText(hitches.size()) + " hitches",
                        one ? "" : "up to ", msText(longest().frame.ms), rhythm(), hitchText(longest())),
            {fmt::format("In {}{} {}{}. A usual one takes {} ms.", page.noun(), one ? "" : "s", list,
                         hitches.size() > kHitchesListed ? " and more" : "", msText(page.usual.ms)),
             cure()}};
  }

  std::string rhythm() const {
    if (hitches.size() < 3) return "";
    const size_t step = hitches[1]->frame.number - hitches[0]->frame.number;
    const auto breaks = [&](const Hitch* a, const Hitch* b) { return b->frame.number - a->frame.number != step; };
    return std::ranges::adjacent_find(hitches, breaks) == hitches.end()
               ? fmt::format(", every {}", counted(step, page.noun()))
               : "";
  }

  std::string cure() const {
    switch (hitches[0]->cause) {
      case Cause::Compile:
        return fmt::format(
            "Compile while loading, {}. In an engine, a change to the number of lights, to fog, shadows or a "
            "material's features compiles anew: change values instead, such as a light's intensity.",
            page.recording.api == "webgpu" ? "or with createRenderPipelineAsync"
                                           : "or poll KHR_parallel_shader_compile before using a program");
      case Cause::Upload:
        return "Upload while loading, spread it over several frames, or send less. Decode images with "
               "createImageBitmap first.";
      case Cause::Blocking:
        return "Read the result a few frames later, through a buffer and a fence, so that nothing waits for it.";
      case Cause::Garbage:
        return "Make fewer objects and arrays in each frame: keep them, and use them again.";
      case Cause::Script:
        return "Spread that work over several frames, or move it to a worker.";
      case Cause::Gpu:
      case Cause::Unclear:
        break;
    }
    return fmt::format(
        "`framescope profile PAGE --on-hitch {:.0f}` captures such a frame, and says where its GPU time goes.",
        (longest().frame.ms + page.usual.ms) / 2);
  }
};

}  // namespace

void hitch(const timeline::Page& page, Findings& findings) {
  std::map<Cause, std::vector<const Hitch*>> byCause;
  for (const Hitch& each : page.hitches) byCause[each.cause].push_back(&each);
  for (const auto& [cause, all] : byCause) {
    double lostMs = 0;
    for (const Hitch* each : all) lostMs += each->excessMs;
    const bool isCertain = cause == Cause::Compile || cause == Cause::Upload;
    if (!isCertain && (lostMs < std::max(kLeastLostMs, 3 * page.usual.ms) ||
                       (cause == Cause::Unclear && all.size() < kFewestUnclear)))
      continue;
    const Hitches hitches{page, all};
    Finding& finding = findings.emplace_back(pageFinding("hitch", hitches, page, {}, 0, hitches.longest().place));
    finding.givesBackMs = page.perFrame(lostMs);
    finding.count = static_cast<double>(all.size());
    finding.minor = cause == Cause::Unclear;
  }
}

}  // namespace framescope::advise
