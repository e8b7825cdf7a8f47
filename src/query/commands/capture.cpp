#include "capture/reader.hpp"
#include "query/apis.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "report/capture_info.hpp"

namespace framescope::query {
namespace {

struct CaptureSettings {
  std::string page;
  std::filesystem::path output;
  record::Trigger trigger;
  browser::Options browser{.needsWebGpu = false};
};

ExitStatus captureToFile(const CaptureSettings& settings, const Reply& reply) {
  checkTrigger(settings.trigger);
  refuseToOverwrite(pathFromText(settings.page), settings.output);
  const browser::PageSource page(settings.page);
  capture::Writer writer(settings.output);
  {
    browser::Browser browser(optionsForPage(settings.browser, page));
    Progress progress;
    record::capturePage(browser, page.url(), settings.trigger, writer, progress);
  }
  const results::Captured captured{openCapture(capture::readOwnCapture(settings.output))->info(),
                                   pathText(settings.output), writer.size()};
  for (const std::string& note : captured.info.notes) warn(note);
  reply.give(captured, [&] { return report::capturedText(captured); });
  return ExitStatus::Done;
}

}  // namespace

void captureCommand(Command& command) {
  auto& settings = command.settings<CaptureSettings>();
  command.summary("Record frames of a page into a file")
      .details("A frame ends when the page presents to a canvas. On a page with no canvas, each submit is a frame.")
      .example("capture http://localhost:5173 -o app.fscope", "record a frame from the middle of the run")
      .example("capture index.html -o app.fscope --frame 100 --frames 3", "record frames 100 to 102")
      .example("capture https://example.com -o app.fscope --headed --manual", "log in, then press F9");
  command.positional("PAGE", settings.page, "A URL, or a local .html file or folder");
  command.option("-o,--output", "FILE", settings.output, "The capture to write").required().writes("capture.fscope");
  addTriggerOptions(command, settings.trigger);
  addPageOptions(command, settings.browser);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return captureToFile(settings, reply); });
}

}  // namespace framescope::query
