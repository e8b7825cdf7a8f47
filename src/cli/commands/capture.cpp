#include "base/json.hpp"
#include "base/units.hpp"
#include "browser/launch.hpp"
#include "browser/page_source.hpp"
#include "capture/reader.hpp"
#include "cli/capture_options.hpp"
#include "cli/file_arguments.hpp"
#include "cli/shared_options.hpp"
#include "report/capture_info.hpp"

namespace framescope::cli {
namespace {

struct CaptureSettings {
  std::string page;
  std::filesystem::path output;
  record::Trigger trigger;
  browser::Options browser;
  bool json = false;
};

ExitStatus captureToFile(const CaptureSettings& settings) {
  checkTrigger(settings.trigger);
  refuseToOverwrite(pathFromText(settings.page), settings.output);
  const browser::PageSource page(settings.page);
  capture::Writer writer(settings.output);
  {
    browser::Browser browser(browser::forPages(settings.browser));
    Progress progress;
    record::capturePage(browser, page.url(), settings.trigger, writer, progress);
  }
  Json info = report::infoJson(webgpu::OpenCapture(capture::readOwnCapture(settings.output)));
  for (const Json& note : info["notes"]) warn(note.get<std::string>());
  if (settings.json) {
    info["file"] = pathText(settings.output);
    info["fileBytes"] = writer.size();
    printJson(info);
    return ExitStatus::Done;
  }
  const Json& counts = info["counts"];
  printOut(fmt::format("Wrote {} ({}): {} from frame {}, with {}, {} and {}.\n", printable(pathText(settings.output)),
                       sizeText(writer.size()), counted(info["frames"], "frame"), info["firstFrame"].get<uint64_t>(),
                       counted(counts["passes"], "pass"), counted(counts["draws"], "draw"),
                       counted(counts["dispatches"], "dispatch")));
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
  command.option("-o,--output", "FILE", settings.output, "The capture to write").required();
  addTriggerOptions(command, settings.trigger);
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return captureToFile(settings); });
}

}  // namespace framescope::cli
