#include "native/layered_browser.hpp"

#include <fstream>
#include <thread>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "browser/launch.hpp"
#include "common/protocol.hpp"
#include "native/installed.hpp"

namespace framescope::native {

namespace fs = std::filesystem;

namespace {

constexpr const char* kLogName = "bridge.log";
constexpr const char* kSwiftShader = "libvk_swiftshader.so";

/// What is on PATH is often a script that starts the program in another folder.
fs::path browserBinary(const fs::path& executable) {
  const fs::path real = fs::canonical(executable), name = executable.filename();
  for (const fs::path& folder : {real.parent_path(), "/usr/lib" / name, "/usr/lib64" / name}) {
    if (!fs::exists(folder / kSwiftShader) || !fs::exists(folder / "libvulkan.so.1")) continue;
    for (const fs::path& binary : {fs::path("chrome"), fs::path("msedge"), fs::path("chromium"), name}) {
      if (fs::exists(folder / binary)) return folder / binary;
    }
  }
  throw browserError(
      "on a software GPU this needs the folder with the browser's {}, and {} does not lead to it. Name the program "
      "in that folder with --browser",
      kSwiftShader, pathText(executable));
}

/// Dawn opens the SwiftShader that lies beside the browser directly, past the loader and all layers. So this makes a
/// twin of the browser's folder where that file is the loader. The browser follows links to itself, hence the copy.
void routeSwiftShaderThroughLoader(browser::Options& options, const fs::path& twin) {
  const fs::path binary = browserBinary(options.executable), original = binary.parent_path();
  fs::remove_all(twin);
  fs::create_directory(twin);
  for (const fs::path& file : entriesOf(original)) {
    if (file == binary) {
      fs::copy_file(file, twin / file.filename());
    } else {
      fs::create_symlink(file.filename() == kSwiftShader ? original / "libvulkan.so.1" : file, twin / file.filename());
    }
  }
  options.executable = twin / binary.filename();
  // ANGLE can be given another software driver, such as lavapipe.
  if (options.forWebGl && environmentVariable("VK_DRIVER_FILES")) return;
  options.environment["VK_DRIVER_FILES"] = pathText(original / "vk_swiftshader_icd.json");
}

}  // namespace

WorkFolder::WorkFolder() {
  if (kSystem == System::Windows) return;
  keeper_.emplace(ProcessOptions{.executable = "/bin/sh", .arguments = {"-c", ":"}, .scratchFolder = path()});
}

bool usesSoftware(browser::Options options) {
  if (options.adapter != browser::AdapterChoice::Auto) return options.adapter == browser::AdapterChoice::Software;
  options.allowsCompatibilityMode = false;
  return !mayHaveGpu() || browser::Browser(std::move(options)).adapter().software;
}

browser::Options withLayer(browser::Options options, bool software, const fs::path& folder) {
  options.executable = browser::findBrowser(options.executable);
  options.allowsCompatibilityMode = false;
  // Without a GPU, Auto leads to the same place, and warns of it.
  if (software && mayHaveGpu()) options.adapter = browser::AdapterChoice::Software;
  // The sandbox would keep the layer and the tool from every file. A tool that saves a frame stalls the GPU process for
  // longer than the watchdog allows.
  options.extraArguments.insert(options.extraArguments.begin(),
                                {"--disable-gpu-sandbox", "--disable-gpu-watchdog",
                                 "--enable-dawn-features=use_user_defined_labels_in_backend,disable_symbol_renaming"});
  fs::remove(folder / kLogName);
  options.environment[protocol::kLog] = pathText(folder / kLogName);
  if (kSystem == System::Windows) {
    options.environment["FRAMESCOPE_BROWSER"] = pathText(options.executable);
    options.executable = companion("framescope-launch.exe");
  } else if (kSystem == System::Linux) {
    // As the first implicit layer, ours stands above every tool's, so they see its presents.
    const auto others = environmentVariable("VK_ADD_IMPLICIT_LAYER_PATH");
    options.environment["VK_ADD_IMPLICIT_LAYER_PATH"] =
        pathText(companion("framescope_layer.json")) + (others ? ":" + *others : "");
    options.environment[protocol::kEnable] = "1";
    if (software) routeSwiftShaderThroughLoader(options, folder / "browser");
  }
  return options;
}

LayerLog readLayerLog(const fs::path& folder) {
  LayerLog log;
  std::ifstream stream(folder / kLogName);
  for (std::string line; std::getline(stream, line);) {
    log.foundDevice |= line == protocol::kFoundDevice;
    log.frames += line == protocol::kFrameDone;
    if (line != protocol::kFrameDone) log.lines.push_back(line);
    if (line.starts_with(protocol::kProblem)) log.problems.push_back(line.substr(protocol::kProblem.size()));
  }
  return log;
}

std::string layerRequirements() {
  return fmt::format("It needs Chrome, Chromium or Edge {}",
                     kSystem == System::Linux ? "from 2025 or later, on Vulkan and not from a snap" : "on Direct3D 12");
}

void closeBrowser(browser::Browser& browser) {
  try {
    browser.connection().post("Browser.close", {});
    browser.connection().pumpUntil([] { return false; }, std::chrono::seconds(30));
  } catch (const Error&) {
    // The connection ends with the browser. After Ctrl-C it cannot be waited on.
    if (interrupted()) std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

}  // namespace framescope::native
