#include "query/page_run.hpp"

#include "query/page_options.hpp"
#include "record/record_timeline.hpp"

namespace framescope::query {

PageRun::PageRun(const std::string& page, const browser::Options& options, record::Trigger trigger)
    : page_(page), options_(optionsForPage(options, page_)), trigger_(std::move(trigger)) {}

std::unique_ptr<const PageStudy> PageRun::watch(double seconds, Progress& progress) {
  browser::Options options = options_;
  options.needsWebGpu = false;
  options_.quiet = true;
  browser::Browser browser(options);
  return std::make_unique<PageStudy>(record::recordTimeline(browser, page_.url(), trigger_, seconds, progress));
}

void PageRun::capture(capture::Writer& writer, const PageStudy* watched, Progress& progress) {
  browser::Options options = options_;
  options.needsWebGpu = false;
  browser::Browser browser(options);
  // The frame is to be one of those that were watched.
  record::Trigger trigger = trigger_;
  if (watched && trigger.canvas.empty() && watched->recording.api != "webgpu") trigger.canvas = "webgl";
  record::capturePage(browser, page_.url(), trigger, writer, progress, watched ? savedText(watched->recording) : "");
}

}  // namespace framescope::query
