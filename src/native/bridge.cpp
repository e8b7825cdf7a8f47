#include "native/bridge.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>

#include <fmt/chrono.h>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/units.hpp"
#include "browser/launch.hpp"
#include "browser/wgsl_features.hpp"
#include "common/protocol.hpp"
#include "native/installed.hpp"
#include "native/layered_browser.hpp"

namespace framescope::native {

namespace fs = std::filesystem;

namespace {

constexpr const char* kLaunchFolder = "launch";
constexpr std::string_view kPortFlag = "--remote-debugging-port=";
constexpr auto kNsightPatience = std::chrono::minutes(2);

ToolPlan planFor(const BridgeRequest& request, const fs::path& workFolder) {
  const std::time_t now = std::time(nullptr);
  const std::string name =
      fmt::format("{}-{:%Y%m%d-%H%M%S}", request.range.webGl ? "webgl" : "webgpu", *std::localtime(&now));
  // The shim presents every frame. The layer presents only the wanted ones, and once before them.
  const uint32_t presentsBefore = kSystem == System::Windows ? std::max(request.range.first, 1U) : 1;
  return {request.tool, request.range.count, fs::absolute(request.output) / name, workFolder, presentsBefore};
}

void makeOutputFolder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw inputError("cannot make the folder {}: {}", pathText(folder), failure.message());
  // A tool that cannot write says so only in the browser's log.
  const AtomicFile trial(folder / "capture");
}

browser::Options optionsFor(const BridgeRequest& request, const ToolSetup& setup, const fs::path& workFolder) {
  browser::Options options = request.browser;
  if (request.range.webGl && kSystem != System::Linux)
    throw inputError("the bridge takes WebGL only on Linux. Elsewhere the browser draws it with Direct3D 11 or Metal");
  if (request.range.webGl) options.environment[protocol::kWebGl] = "1";
  options.forWebGl = request.range.webGl;
  const bool software = usesSoftware(options);
  options.environment.insert(setup.environment.begin(), setup.environment.end());
  options.extraArguments.insert(options.extraArguments.begin(), setup.flags.begin(), setup.flags.end());
  if (software && kSystem != System::Linux) throw browserError("on this system, vendors' tools need a real GPU");
  return withLayer(std::move(options), software, workFolder);
}

/// What starts the browser with a DevTools port in place of our pipes.
LaunchCommand commandFor(const browser::Options& options, const fs::path& folder, std::string_view port) {
  LaunchCommand command{options.environment, {pathText(options.executable)}, folder, std::string(port)};
  const bool software = options.adapter == browser::AdapterChoice::Software || !mayHaveGpu();
  for (std::string& flag : browser::launchArguments(options, software)) {
    if (flag.starts_with(kPortFlag)) {
      command.port = flag.substr(kPortFlag.size());
    } else if (flag != "--remote-debugging-pipe" && flag != "--no-startup-window") {
      command.words.push_back(std::move(flag));
    }
  }
  command.words.insert(command.words.end(), {"--user-data-dir=" + pathText(folder / "profile"),
                                             std::string(kPortFlag) + command.port, "about:blank"});
  warn("the browser takes DevTools commands on a loopback port, from any program on this machine");
  return command;
}

/// In a browser of its own, since a tool may take the first device that it sees for the page's.
std::vector<std::string> wgslFeaturesToHide(browser::Options options) {
  if (!browser::hidesExperiments(options)) return {};
  options.headed = false;
  options.quiet = true;
  browser::Browser browser(options);
  return browser::unshippedWgslFeatures(browser);
}

/// Tells which of a folder's files are new or have changed.
class FolderWatch {
 public:
  explicit FolderWatch(fs::path folder) : folder_(std::move(folder)), before_(listing()) {}

  /// Oldest first.
  std::vector<fs::path> changed() const {
    std::vector<fs::path> files;
    for (const auto& entry : listing()) {
      if (!std::ranges::binary_search(before_, entry)) files.push_back(entry.second);
    }
    return files;
  }

 private:
  using Listing = std::vector<std::pair<fs::file_time_type, fs::path>>;

  Listing listing() const {
    Listing entries;
    for (const fs::path& file : entriesOf(folder_)) {
      std::error_code ignored;
      if (file.filename() != kLaunchFolder) entries.emplace_back(fs::last_write_time(file, ignored), file);
    }
    std::ranges::sort(entries);
    return entries;
  }

  fs::path folder_;
  Listing before_;
};

/// One browser under one tool, from start to files.
class Bridge {
 public:
  explicit Bridge(const BridgeRequest& request)
      : request_(request),
        workFolder_(connected() ? fs::absolute(request.output) / kLaunchFolder : temporary_.path()),
        plan_(planFor(request, workFolder_)),
        setup_(setUpTool(plan_, kSystem)),
        output_(request.output),
        toolsFolder_(setup_.ownFolder),
        framesBefore_(readLayerLog(workFolder_).frames) {
    if (connected() && !fs::exists(workFolder_)) {
      throw inputError(
          "a running browser has the bridge in it only if it was started as `bridge --print` shows. Run that first, "
          "with the same -o");
    }
    if (connected()) return;
    if (setup_.needsPrint) throw inputError("{} must start the browser itself. Add --print", nameOf(request.tool));
    if (const std::string missing = whatIsMissing(request.tool); !missing.empty()) {
      throw browserError("{} is not usable here. {}", nameOf(request.tool), missing);
    }
    makeOutputFolder(request.output);
  }

  /// 0 for all.
  uint32_t framesToDraw() const { return request_.range.count + setup_.spareFrames; }

  void announce() const {
    if (connected()) return;
    for (const std::string& text : setup_.warnings) warn(text);
  }

  browser::Browser& start(Progress& progress) {
    progress.stage("Starting the browser");
    browser::Options options = connected() ? request_.browser : optionsFor(request_, setup_, workFolder_);
    if (request_.tool == Tool::Nsight && !connected()) options.connect = startUnderNsight(options);
    browser::Browser& browser = browser_.emplace(options);
    if (!setup_.instructions.empty()) note(setup_.instructions);
    progress.stage(request_.range.count > 0 ? "Drawing frames for the tool" : "Drawing frames; Ctrl-C ends it");
    return browser;
  }

  /// With no number of frames, Ctrl-C and closing the window are the ways to end.
  void draw(const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      const bool closed = std::string_view(error.what()).find("was closed") != std::string_view::npos;
      if (request_.range.count > 0 || !(interrupted() || closed)) throw;
    }
  }

  /// `drawn` is the page's or the replay's own count, for where nothing of ours is in the browser.
  BridgeResult finish(uint64_t drawn) {
    // Nsight reads the trace out of the running browser, and then ends.
    if (nsight_ && request_.range.count > 0 && drawn > 0) nsight_->wait(kNsightPatience);
    if (browser_ && !connected()) closeBrowser(*browser_);
    browser_.reset();
    const LayerLog log = readLayerLog(workFolder_);
    if (!log.problems.empty() && log.frames == framesBefore_) {
      throw browserError("the page ran, but its frames could not be shown to the tool: {}", log.problems[0]);
    }
    for (const std::string& problem : log.problems) warn("the bridge stopped showing frames: " + problem);
    if (kSystem != System::MacOs && drawn > 0 && !log.foundDevice) {
      throw browserError("the browser's {} did not go through the bridge. {}",
                         request_.range.webGl ? "WebGL" : "WebGPU", layerRequirements());
    }
    uint64_t frames = kSystem == System::MacOs ? drawn : log.frames - framesBefore_;
    if (request_.range.count > 0) frames = std::min<uint64_t>(frames, request_.range.count);
    return {static_cast<uint32_t>(frames), collectFiles(frames)};
  }

 private:
  bool connected() const { return !request_.browser.connect.empty(); }

  /// Gives the browser's DevTools address.
  std::string startUnderNsight(const browser::Options& options) {
    const LaunchCommand command = commandFor(options, workFolder_, "0");
    const fs::path log = workFolder_ / "nsight.log";
    Process& nsight = nsight_.emplace(ProcessOptions{.executable = findNsight().value_or("ngfx"),
                                                     .arguments = nsightArguments(plan_, command.words),
                                                     .environment = command.environment,
                                                     .logFile = log,
                                                     .scratchFolder = workFolder_});
    for (const auto end = std::chrono::steady_clock::now() + kNsightPatience; std::chrono::steady_clock::now() < end;) {
      int port = 0;
      if (std::ifstream(workFolder_ / "profile" / "DevToolsActivePort") >> port)
        return fmt::format("127.0.0.1:{}", port);
      if (nsight.wait(std::chrono::milliseconds(100)).value_or(0) != 0) break;
    }
    throw browserError(
        "Nsight did not start the browser. Start it from Nsight's window, as --print shows. It said:\n{}",
        readTextFile(log));
  }

  std::vector<fs::path> collectFiles(uint64_t frames) const {
    for (const fs::path& file : toolsFolder_.changed()) {
      if (file.extension() != ".rgp") continue;
      fs::copy_file(file, request_.output / file.filename(), fs::copy_options::skip_existing);
    }
    std::vector<fs::path> files = output_.changed();
    if (files.empty() && frames > 0 && setup_.instructions.empty() && request_.tool != Tool::None) {
      throw browserError("{} was shown {}, but wrote no file to {}", nameOf(request_.tool), counted(frames, "frame"),
                         pathText(request_.output));
    }
    return files;
  }

  const BridgeRequest& request_;
  WorkFolder temporary_;
  fs::path workFolder_;
  ToolPlan plan_;
  ToolSetup setup_;
  FolderWatch output_;
  FolderWatch toolsFolder_;
  uint32_t framesBefore_;
  std::optional<Process> nsight_;
  std::optional<browser::Browser> browser_;
};

}  // namespace

namespace {

/// Nothing if the page turns out to draw with the other API.
std::optional<BridgeResult> bridgeOneApi(const BridgeRequest& request, const std::string& url, Progress& progress) {
  FrameRange range = request.range;
  range.destroyAtEnd = request.tool == Tool::Xcode;
  for (;; range.bySubmit = true) {
    Bridge bridge(request);
    if (!range.bySubmit || request.range.bySubmit) {
      bridge.announce();
      if (!range.webGl) range.hiddenWgslFeatures = wgslFeaturesToHide(request.browser);
    }
    range.count = bridge.framesToDraw();
    std::optional<PageOutcome> page;
    browser::Browser& browser = bridge.start(progress);
    bridge.draw([&] { page = runPage(browser, url, range, progress); });
    if (!page) return bridge.finish(0);
    if (page->onlyWebGl) {
      if (!request.browser.connect.empty())
        throw inputError("the page draws with WebGL. Give --webgl to this and to --print");
      note("the page draws with WebGL, so it is loaded again with the tool on that");
      return std::nullopt;
    }
    if (page->onlySubmits && !range.bySubmit && kSystem != System::Windows) {
      note("the page presents nothing, so it is loaded again, and each submit counts as a frame");
      continue;
    }
    if (page->frames <= range.first) {
      if (!page->cause.empty()) throw inputError("{}{}", page->cause, page->errors);
      throw inputError("the page stopped after {}, before the end of frame {}. If it is only slow, raise --timeout{}",
                       counted(page->frames, "frame"), range.first, page->errors);
    }
    if (!page->cause.empty()) warn(page->cause);
    BridgeResult result = bridge.finish(page->frames - range.first);
    if (result.frames < request.range.count) {
      warn(fmt::format("the tool got only {} of {}", result.frames, counted(request.range.count, "frame")));
    }
    return result;
  }
}

}  // namespace

BridgeResult bridgePage(BridgeRequest request, const std::string& url, Progress& progress) {
  for (;; request.range.webGl = true) {
    const FolderWatch output(request.output);
    if (std::optional<BridgeResult> result = bridgeOneApi(request, url, progress)) return std::move(*result);
    // A tool that saw no frame may have left a file all the same.
    for (const fs::path& file : output.changed()) {
      if (pathText(file.filename()).starts_with("webgpu-")) fs::remove(file);
    }
  }
}

BridgeResult bridgeCapture(const BridgeRequest& request, const frame::Model& model,
                           const std::function<void(const browser::AdapterInfo&)>& onAdapter, Progress& progress) {
  if (kSystem == System::Windows) {
    throw inputError("on Windows a frame ends with a canvas, and a replay has none. Give the page instead");
  }
  Bridge bridge(request);
  bridge.announce();
  browser::Browser& browser = bridge.start(progress);
  onAdapter(browser.adapter());
  bridge.draw(
      [&] { (request.range.webGl ? loopWebGlCapture : loopCapture)(browser, model, bridge.framesToDraw(), progress); });
  return bridge.finish(request.range.count);
}

LaunchCommand launchCommand(const BridgeRequest& request) {
  const fs::path folder = fs::absolute(request.output) / kLaunchFolder;
  const ToolSetup setup = setUpTool(planFor(request, folder), kSystem);
  makeOutputFolder(folder);
  for (const std::string& text : setup.warnings) warn(text);
  if (const std::string missing = whatIsMissing(request.tool); !missing.empty()) {
    warn(fmt::format("{} is not usable here. {}", nameOf(request.tool), missing));
  }
  if (!setup.instructions.empty()) note(setup.instructions);
  return commandFor(optionsFor(request, setup, folder), folder, "9222");
}

}  // namespace framescope::native
