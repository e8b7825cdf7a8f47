#include "browser/launch.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <sstream>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/places.hpp"
#include "base/process.hpp"

namespace framescope::browser {

namespace fs = std::filesystem;

namespace {

constexpr const char* kCommonFlags =
    "--remote-debugging-pipe --no-startup-window --no-first-run --no-default-browser-check "
    // Nothing but the page uses the network, the key ring or the processor.
    "--disable-background-networking --disable-component-update --disable-sync --disable-default-apps "
    "--disable-extensions --disable-component-extensions-with-background-pages --disable-breakpad "
    "--disable-field-trial-config --disable-search-engine-choice-screen --metrics-recording-only "
    "--password-store=basic --use-mock-keychain "
    "--disable-features=Translate,MediaRouter,OptimizationHints,BackForwardCache,SpareRendererForSitePerProcess,"
    "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI "
    // In a process of its own, a sandboxed srcdoc frame starts before a script can be injected.
    "--disable-features=IsolateSandboxedIframes "
    // The page runs at full speed, seen or not, and however long a frame takes.
    "--disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding "
    "--disable-ipc-flooding-protection --disable-hang-monitor "
    "--disable-domain-blocking-for-3d-apis --autoplay-policy=no-user-gesture-required "
    // Any adapter, exact timestamps, timestamps inside passes, and the adapter's full name.
    "--enable-unsafe-webgpu --enable-webgpu-developer-features ";
constexpr const char* kHeadlessFlags =
    "--headless=new --hide-scrollbars --mute-audio --force-device-scale-factor=1 --force-color-profile=srgb ";
constexpr const char* kSoftwareFlags =
    "--use-webgpu-adapter=swiftshader --use-angle=swiftshader --enable-unsafe-swiftshader "
    // An ordinary frame can take a software adapter longer than the watchdog allows, and holds up no screen.
    "--disable-gpu-watchdog ";
/// Compiling the compositor's shaders for a software adapter is a quarter of the browser's start.
constexpr const char* kSoftwareOffScreenFlags = "--disable-gpu-compositing ";
/// Linux's Chromium presents a WebGPU canvas only when it draws with Vulkan itself.
constexpr const char* kLinuxSoftwareFlags = "--enable-features=Vulkan --use-vulkan=swiftshader ";

/// Edge under a compatibility setting, and any of them in an elevated shell, would start again without our pipes.
constexpr const char* kWindowsFlags = "--edge-skip-compat-layer-relaunch --do-not-de-elevate ";

constexpr const char* kMacHardwareFlags = "--use-angle=metal ";

constexpr const char* kHardwareFlags = "--enable-gpu --ignore-gpu-blocklist ";
constexpr const char* kLinuxHardwareFlags = "--enable-features=Vulkan --use-angle=vulkan ";
/// With no window to present to, Vulkan fails to start on NVIDIA's driver, and the browser is left with no adapter.
constexpr const char* kLinuxHeadlessHardwareFlags = "--disable-vulkan-surface ";

/// A software adapter exists only with --enable-unsafe-webgpu, so that stays, and these take back what else it brings.
constexpr std::array kShippedOnlyFlags{"--disable-dawn-features=allow_unsafe_apis,expose_wgsl_experimental_features",
                                       "--disable-blink-features=WebGPUExperimentalFeatures"};

bool hasVariable(const Options& options, const char* name) {
  const auto own = options.environment.find(name);
  return !(own == options.environment.end() ? environmentVariable(name).value_or("") : own->second).empty();
}

/// Chromium keeps only the last of a repeated flag, so lists of features are joined.
void addFlag(std::vector<std::string>& flags, const std::string& flag) {
  const std::string name = flag.substr(0, flag.find('=') + 1);
  const auto earlier = std::ranges::find_if(flags, [&](const std::string& other) { return other.starts_with(name); });
  if (name.ends_with("-features=") && earlier != flags.end()) {
    *earlier += "," + flag.substr(name.size());
  } else {
    flags.push_back(flag);
  }
}

/// Empty for the system's temporary folder.
fs::path profileParent(const fs::path& executable) {
  if (kSystem != System::Linux) return {};
  std::error_code ignored;
  if (fs::path shared = folderSharedWith(executable, homeFolder()); !shared.empty()) {
    fs::create_directories(shared, ignored);
    return shared;
  }
  // Chromium makes a socket under its TMPDIR, and a socket's path holds 107 bytes.
  return fs::temp_directory_path(ignored).native().size() > 40 ? "/tmp" : "";
}

ProcessOptions processOptions(const fs::path& executable, const Options& options, bool software,
                              const fs::path& folder) {
  ProcessOptions process{.executable = executable,
                         .arguments = launchArguments(options, software),
                         .environment = options.environment,
                         .logFile = folder / "browser.log",
                         .devToolsPipes = true,
                         .scratchFolder = folder};
  process.arguments.insert(process.arguments.begin(), "--user-data-dir=" + pathText(folder / "profile"));
  for (const char* name : {"TMPDIR", "XDG_CACHE_HOME", "CHROME_CONFIG_HOME", "BREAKPAD_DUMP_LOCATION"}) {
    process.environment.emplace(name, pathText(folder));
  }
  return process;
}

std::string lastLogLines(const fs::path& path) {
  const InputFile log(path);
  const uint64_t size = std::min<uint64_t>(log.size(), 1 << 16);
  std::istringstream text{std::string(asText(log.read(log.size() - size, size)))};
  std::deque<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    // Without a desktop, the log is full of harmless complaints about D-Bus.
    if (line.empty() || line.find("dbus") != std::string::npos) continue;
    lines.push_back("\n  " + line.substr(0, 400));
    if (line.find("FATAL") != std::string::npos) return lines.back();
    if (lines.size() > 3) lines.pop_front();
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

/// Messages over the browser's pipes, each ending in a zero byte.
class PipeTransport : public Transport {
 public:
  PipeTransport(const fs::path& executable, const Options& options, bool software)
      : executable_(executable),
        folder_(profileParent(executable)),
        process_(processOptions(executable, options, software, folder_.path())) {}

  void send(std::string message) override {
    outgoing_.push_back(std::move(message += '\0'));
    exchange({});
  }

  std::optional<std::string> receive(std::chrono::milliseconds timeout) override {
    if (incoming_.empty() && !open_) throw browserError("{}", causeOfDeath());
    if (incoming_.empty()) exchange(timeout);
    if (incoming_.empty()) return std::nullopt;
    std::string message = std::move(incoming_.front());
    incoming_.pop_front();
    return message;
  }

 private:
  void exchange(std::chrono::milliseconds timeout) {
    if (!open_) return;
    std::string_view unsent = outgoing_.empty() ? "" : std::string_view(outgoing_.front()).substr(sent_);
    size_t end = partial_.size();
    open_ = process_.exchange(unsent, partial_, timeout);
    sent_ = unsent.empty() ? 0 : outgoing_.front().size() - unsent.size();
    if (unsent.empty() && !outgoing_.empty()) outgoing_.pop_front();
    size_t start = 0;
    for (; (end = partial_.find('\0', end)) != std::string::npos; start = ++end) {
      incoming_.push_back(partial_.substr(start, end - start));
      answered_ = true;
    }
    partial_.erase(0, start);
  }

  std::string causeOfDeath() {
    const std::optional<int> status = process_.wait(std::chrono::seconds(1));
    std::string how = "it closed its DevTools pipe";
    if (status) how = fmt::format("{} {}", *status < 0 ? "killed by signal" : "exit status", std::abs(*status));
    if (answered_ && status == 0) return "the browser was closed";
    const std::string log = lastLogLines(folder_.path() / "browser.log");
    if (answered_) return fmt::format("the browser crashed ({}){}", how, log);
    if (log.find("No usable sandbox") != std::string::npos) {
      return fmt::format(
          "the system does not let {} make its sandbox, as Ubuntu does not for downloaded browsers. Install Chrome or "
          "Chromium from a package, or for a page that you trust pass --browser-arg=--no-sandbox",
          pathText(executable_));
    }
    return fmt::format("the browser {} did not start ({}). Name a working Chrome, Chromium or Edge with --browser{}",
                       pathText(executable_), how, log);
  }

  fs::path executable_;
  TemporaryFolder folder_;
  Process process_;
  std::deque<std::string> outgoing_;
  size_t sent_ = 0;
  std::deque<std::string> incoming_;
  std::string partial_;
  bool open_ = true;
  bool answered_ = false;
};

}  // namespace

bool sandboxed(const Options& options) {
  return !runningAsRoot() && std::ranges::count(options.extraArguments, "--no-sandbox") == 0;
}

Options forPages(Options options) {
  std::vector<std::string>& flags = options.extraArguments;
  if (std::ranges::count(flags, "--enable-unsafe-webgpu") == 0)
    flags.insert(flags.begin(), kShippedOnlyFlags.begin(), kShippedOnlyFlags.end());
  return options;
}

bool hidesExperiments(const Options& options) {
  return !options.attaches() && std::ranges::count(options.extraArguments, kShippedOnlyFlags[0]) > 0;
}

Options onOpenGl(Options options) {
  options.extraArguments.insert(options.extraArguments.begin(),
                                {"--use-angle=gles-egl", "--use-webgpu-adapter=opengles", "--disable-features=Vulkan"});
  return options;
}

std::vector<std::string> launchArguments(const Options& options, bool software, System system) {
  std::string text = fmt::format("{}--window-size={},{} ", kCommonFlags, options.width, options.height);
  if (!options.headed) text += kHeadlessFlags;
  text += software ? kSoftwareFlags : kHardwareFlags;
  if (software && options.offScreen) text += kSoftwareOffScreenFlags;
  if (system == System::Windows) text += kWindowsFlags;
  if (system == System::MacOs && !software) text += kMacHardwareFlags;
  if (system == System::Linux) text += software ? kLinuxSoftwareFlags : kLinuxHardwareFlags;
  if (system == System::Linux && !software && !options.headed) text += kLinuxHeadlessHardwareFlags;
  // Chromium does not run on Vulkan in a Wayland window.
  if (system == System::Linux && options.headed && hasVariable(options, "WAYLAND_DISPLAY") &&
      hasVariable(options, "DISPLAY")) {
    text += "--ozone-platform=x11 ";
  }
  if (runningAsRoot()) text += "--no-sandbox";
  std::vector<std::string> flags;
  std::istringstream words(text);
  for (std::string flag; words >> flag;) addFlag(flags, flag);
  for (const std::string& flag : options.extraArguments) addFlag(flags, flag);
  return flags;
}

std::unique_ptr<Transport> launch(const fs::path& executable, const Options& options, bool software) {
  if (kSystem == System::Linux && options.headed && !hasVariable(options, "DISPLAY") &&
      !hasVariable(options, "WAYLAND_DISPLAY")) {
    throw browserError("--headed needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set");
  }
  return std::make_unique<PipeTransport>(executable, options, software);
}

}  // namespace framescope::browser
