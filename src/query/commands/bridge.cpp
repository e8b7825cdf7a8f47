#include "native/bridge.hpp"

#include "base/program.hpp"
#include "base/units.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "query/replaying.hpp"

namespace framescope::query {
namespace {

struct BridgeSettings {
  std::string input;
  std::optional<native::Tool> tool;
  native::BridgeRequest request{.output = "framescope-bridge"};
  std::optional<double> timeoutSeconds;
  bool print = false;
};

std::string scriptFor(const native::LaunchCommand& command) {
  std::string text;
  std::vector<std::string> words{"env"};
  for (const auto& [name, value] : command.environment) {
    text += fmt::format("set \"{}={}\"\n", name, value);
    words.push_back(fmt::format("{}={}", name, value));
  }
  if (kSystem == System::Windows) return text + commandLineText(command.words) + "\n";
  words.insert(words.end(), command.words.begin(), command.words.end());
  return commandLineText(words) + "\n";
}

void printLaunch(const BridgeSettings& settings, const native::BridgeRequest& request, const Reply& reply) {
  const native::LaunchCommand command = native::launchCommand(request);
  std::vector<std::string> next{"framescope", "bridge", settings.input, "--tool", nameOf(request.tool)};
  next.insert(next.end(), {"-o", pathText(request.output), "--connect", "127.0.0.1:" + command.port});
  if (request.range.first > 0) next.insert(next.end(), {"--frame", std::to_string(request.range.first)});
  if (request.range.count > 0) next.insert(next.end(), {"--frames", std::to_string(request.range.count)});
  if (request.range.webGl) next.emplace_back("--webgl");
  if (request.range.bySubmit) next.emplace_back("--by-submit");
  const results::BridgeLaunch launch{
      {command.environment.begin(), command.environment.end()}, command.words, next, pathText(command.folder)};
  reply.give(launch, [&] { return scriptFor(command); });
  if (reply.json) return;
  note(fmt::format("Once the tool has started that, this draws the frames:\n  {}\nAfterwards, remove {}",
                   commandLineText(next), pathText(command.folder)));
}

ExitStatus bridge(const BridgeSettings& settings, const Reply& reply) {
  native::BridgeRequest request = settings.request;
  request.tool = settings.tool.value_or(native::Tool::None);
  if (request.browser.headed) request.range.patience = browser::kNoTimeout;
  if (const auto seconds = settings.timeoutSeconds) {
    request.range.patience = browser::Timeout(static_cast<int64_t>(*seconds * 1000));
  }
  if (request.browser.android) throw inputError("bridge is for the tools of this machine. Leave out --android");
  if (settings.print && !request.browser.connect.empty()) throw inputError("give --print or --connect, not both");

  const std::filesystem::path file = pathFromText(settings.input);
  std::unique_ptr<const frame::OpenCapture> capture;
  std::optional<browser::PageSource> page;
  if (namesCapture(file)) {
    if (request.range.first > 0 || request.range.bySubmit) {
      throw inputError("--frame and --by-submit are for a page. A capture loops as it was recorded");
    }
    warnOfPageOptions(request.browser);
    capture = openCapture(file);
    request.range.webGl = capture->metadata().api == "webgl";
  } else {
    page.emplace(settings.input);
    request.browser = optionsForPage(request.browser, *page);
  }
  if (settings.print) {
    if (page && request.browser.page.conditions != capture::Conditions{})
      note("give the options that say how to run the page to the second command too");
    printLaunch(settings, request, reply);
    return ExitStatus::Done;
  }
  Progress progress;
  const auto onAdapter = [&](const browser::AdapterInfo& adapter) { warnOfUnlikeReplay(*capture, adapter); };
  const native::BridgeResult result = page ? native::bridgePage(request, page->url(), progress)
                                           : native::bridgeCapture(request, capture->model(), onAdapter, progress);
  progress.finish();
  results::Bridged bridged{nameOf(request.tool), result.frames};
  std::string text = fmt::format("{} presented\n", counted(result.frames, "frame"));
  for (const auto& each : result.files) text += printable(bridged.files.emplace_back(pathText(each))) + "\n";
  reply.give(bridged, [&] { return text; });
  return ExitStatus::Done;
}

}  // namespace

void bridgeCommand(Command& command) {
  auto& settings = command.settings<BridgeSettings>();
  native::BridgeRequest& request = settings.request;
  command.summary("Start the browser so that a vendor's profiler or debugger sees a page's frames")
      .details(
          "Those tools wait for a present that Chromium's WebGPU never makes. The bridge makes one for each frame, "
          "turns the labels of passes into debug groups, and keeps the browser's own drawing away from the tool.")
      .example("bridge http://localhost:5173 --tool renderdoc --frame 100 --frames 1", "one RenderDoc capture")
      .example("bridge app.fscope --tool rgp --frames 1 -o traces", "profile a captured frame on an AMD GPU")
      .example("bridge dist/ --tool nsight --print", "the command, for a tool that starts the browser itself");
  command.positional("PAGE|FILE", settings.input, "A URL, a local .html file or folder, or a capture to loop");
  command
      .choice("--tool", settings.tool, {native::toolNames().begin(), native::toolNames().end()},
              "The tool to set up; none only presents")
      .required();
  command.option("--frames", "K", request.range.count, "How many frames the tool gets (default: all, until Ctrl-C)")
      .range(1, 100'000)
      .unattended("1");
  command.option("--frame", "N", request.range.first, "The first of them, counted from 0 (default: 0)");
  command.option("-o,--output", "DIR", request.output, "The folder for the tool's files").writes("bridge");
  command.flag("--by-submit", request.range.bySubmit, "Count each submit as a frame, as on a page with no canvas");
  command.flag("--webgl", request.range.webGl, "Give the tool the page's WebGL, as on a page with no WebGPU");
  command.flag("--print", settings.print, "Only show the command that starts the browser");
  command
      .option("--timeout", "SECONDS", settings.timeoutSeconds,
              "Stop once the page has been idle this long (default: 10; never with --headed)")
      .range(0.1, kSecondsInDay);
  addPageOptions(command, request.browser);
  addBrowserOptions(command, request.browser);
  command.run([&](const Reply& reply) { return bridge(settings, reply); });
}

}  // namespace framescope::query
