#include "query/page_study.hpp"

#include "base/assets.hpp"
#include "base/terminal.hpp"
#include "report/findings.hpp"
#include "report/object_costs.hpp"
#include "report/page.hpp"
#include "report/page_timeline.hpp"

namespace framescope::query {

std::shared_ptr<const PageStudy> PageStudy::saved(const std::string& text) {
  if (text.empty()) return nullptr;
  if (auto recording = timeline::readSaved(text)) return std::make_shared<const PageStudy>(std::move(*recording));
  warn("the capture's timeline of the running page cannot be read, and is left out. Profile the page again to get one");
  return nullptr;
}

results::PageReport PageStudy::report() const {
  results::PageReport result{.version = std::string(version()),
                             .url = recording.url,
                             .api = recording.api,
                             .findings = report::wordedFindings(page),
                             .timeline = report::pageTimeline(page)};
  if (!recording.adapter.empty()) result.adapter = {recording.adapter, recording.softwareAdapter};
  result.page = report::pageResult(page, result.findings);
  using enum measure::SummedBy;
  result.objects = report::subjectsResult(subjectCosts(page, Object), Object);
  result.materials = report::subjectsResult(subjectCosts(page, Material), Material);
  return result;
}

}  // namespace framescope::query
