// Each error that no earlier one explains, with its echoes folded into it.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "advise/page_finding.hpp"
#include "timeline/errors.hpp"

namespace framescope::advise {
namespace {

constexpr size_t kMostErrorsTold = 5;
constexpr size_t kMostMessageLines = 6;

struct ErrorEvidence : timeline::FirstCause {
  Words words() const {
    std::vector<std::string> lines;
    std::istringstream message(error->message);
    for (std::string line; lines.size() < kMostMessageLines && std::getline(message, line);) {
      line.erase(0, line.find_first_not_of(" -\t"));
      if (!line.empty()) lines.push_back(line);
    }
    if (lines.empty()) lines.emplace_back("it has no message");
    const std::string subject = site && !site->label.empty() ? " in " + madeText(*site) : "";
    Words words{fmt::format("{}{}: {}", title(), subject, lines[0]), {lines.begin() + 1, lines.end()}};
    if (error->count > 1)
      words.details.push_back(fmt::format("It came {}.", counted(std::llround(error->count), "time")));
    if (echoes > 0) {
      words.details.push_back(fmt::format(
          "{} followed from it{}. Fix this one first.", counted(std::llround(echoes), "more error"),
          spoilsSubmits ? ", and every submit that holds one is dropped whole, so none of its work is drawn" : ""));
    }
    addCaller(words.details, site);
    return words;
  }

  std::string_view title() const {
    const std::string& kind = error->kind;
    if (kind == "exception") return "Uncaught exception";
    if (kind == "lost") return "The GPU device was lost";
    return kind == "shader" ? "Compile error"
           : kind == "link" ? "Link error"
           : kind == "gl"   ? "WebGL error"
                            : "WebGPU error";
  }
};

}  // namespace

void pageError(const timeline::Page& page, Findings& findings) {
  std::vector<timeline::FirstCause> causes = timeline::firstCauses(page.recording);
  causes.resize(std::min(causes.size(), kMostErrorsTold));
  for (const timeline::FirstCause& cause : causes) {
    Finding& finding = findings.emplace_back(
        Finding{.kind = "page-error", .evidence = {ErrorEvidence{cause}}, .isError = true, .ofPage = true});
    if (const timeline::Place* place = timeline::usersPlace(cause.site)) finding.source = *place;
  }
}

}  // namespace framescope::advise
