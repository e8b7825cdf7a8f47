#include "native/tools.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/program.hpp"
#include "common/protocol.hpp"
#include "native/installed.hpp"

namespace framescope::native {
namespace {

constexpr const char* kGfxReconstructLayer = "VK_LAYER_LUNARG_gfxreconstruct";
/// When a frame overflows Mesa's trace buffer, the driver enlarges that and traces the next frame instead.
constexpr uint32_t kRgpRetries = 5;

bool hasAmdGpu() {
  return std::ranges::any_of(entriesOf("/sys/class/drm"), [](const std::filesystem::path& card) {
    std::error_code ignored;
    return std::filesystem::read_symlink(card / "device/driver", ignored).filename() == "amdgpu";
  });
}

void setUpGfxReconstruct(const ToolPlan& plan, ToolSetup& setup) {
  const auto others = environmentVariable("VK_INSTANCE_LAYERS");
  setup.environment["VK_INSTANCE_LAYERS"] = kGfxReconstructLayer + (others ? ":" + *others : "");
  setup.environment["GFXRECON_CAPTURE_FILE"] = pathText(plan.stem) + ".gfxr";
  setup.environment["GFXRECON_CAPTURE_FILE_TIMESTAMP"] = "false";
  setup.environment["GFXRECON_CAPTURE_FILE_FLUSH"] = "true";
  // Its frame 1 is all that comes before the first present.
  if (plan.frames > 0) setup.environment["GFXRECON_CAPTURE_FRAMES"] = fmt::format("2-{}", plan.frames + 1);
}

void setUpRenderDoc(const ToolPlan& plan, System system, ToolSetup& setup) {
  setup.warnings.emplace_back(
      "while the browser runs, RenderDoc takes commands on a port from 38920 up, on every network interface. Use it "
      "behind a firewall");
  if (system == System::Windows) {
    setup.needsPrint = true;
    setup.instructions = "Start the command from RenderDoc with Capture Child Processes on, and trigger a capture.";
    return;
  }
  setup.environment["ENABLE_VULKAN_RENDERDOC_CAPTURE"] = "1";
  setup.environment[protocol::kRenderDocPath] = pathText(plan.stem);
  if (plan.frames == 0) {
    setup.instructions =
        "In RenderDoc, choose File > Attach to Running Instance, and trigger a capture. That needs an X display; "
        "--frames does not.";
  }
}

void setUpRgp(const ToolPlan& plan, System system, ToolSetup& setup) {
  if (system == System::Windows) {
    setup.instructions = "Radeon Developer Panel must already run, with Profiling on. Press Capture profile there.";
    return;
  }
  const std::string trigger = pathText(plan.workFolder / "rgp-trigger");
  // The last is the name that Mesa had for it before 23.2.
  for (const char* name : {protocol::kTriggerFile, "MESA_VK_TRACE_TRIGGER", "RADV_THREAD_TRACE_TRIGGER"}) {
    setup.environment[name] = trigger;
  }
  setup.environment["MESA_VK_TRACE"] = "rgp";
  setup.ownFolder = "/tmp";
  if (plan.frames > 0) {
    setup.spareFrames = kRgpRetries;
    setup.environment[protocol::kSpareFrames] = std::to_string(kRgpRetries);
  }
  if (plan.frames == 0) setup.instructions = "To profile a frame, run: " + commandLineText({"touch", trigger}, system);
}

}  // namespace

const std::vector<std::pair<std::string, Tool>>& toolNames() {
  static const std::vector<std::pair<std::string, Tool>> names{{"renderdoc", Tool::RenderDoc},
                                                               {"gfxreconstruct", Tool::GfxReconstruct},
                                                               {"rgp", Tool::Rgp},
                                                               {"nsight", Tool::Nsight},
                                                               {"pix", Tool::Pix},
                                                               {"xcode", Tool::Xcode},
                                                               {"none", Tool::None}};
  return names;
}

const std::string& nameOf(Tool tool) { return toolNames().at(static_cast<size_t>(tool)).first; }

bool runsOn(Tool tool, System system) {
  if (tool == Tool::Xcode || system == System::MacOs) return tool == Tool::Xcode && system == System::MacOs;
  return tool != (system == System::Linux ? Tool::Pix : Tool::GfxReconstruct);
}

std::string whatIsMissing(Tool tool) {
  if (tool == Tool::Nsight && !findNsight()) {
    return "Install Nsight Graphics from developer.nvidia.com, and put its ngfx on PATH";
  }
  if (kSystem != System::Linux) return "";
  if (tool == Tool::RenderDoc && !findVulkanManifest("implicit_layer.d", "VK_LAYER_RENDERDOC_Capture")) {
    return "Install the package renderdoc, or register its layer with `renderdoccmd vulkanlayer --register --user`";
  }
  if (tool == Tool::GfxReconstruct && !findVulkanManifest("explicit_layer.d", kGfxReconstructLayer)) {
    return "Install the package gfxreconstruct or the Vulkan SDK, or name its layer's folder in VK_ADD_LAYER_PATH";
  }
  if (tool == Tool::Rgp && !(hasAmdGpu() && findVulkanManifest("icd.d", "libvulkan_radeon"))) {
    return "It needs an AMD GPU, and Mesa's driver for it: install the package mesa-vulkan-drivers";
  }
  return "";
}

ToolSetup setUpTool(const ToolPlan& plan, System system) {
  if (!runsOn(plan.tool, system)) {
    std::vector<std::string> choices;
    for (const auto& [name, tool] : toolNames()) {
      if (runsOn(tool, system)) choices.push_back(name);
    }
    throw inputError("--tool {} is not for this operating system. Choose from: {}", nameOf(plan.tool),
                     fmt::join(choices, ", "));
  }
  ToolSetup setup;
  if (plan.frames > 0) setup.environment[protocol::kFrames] = std::to_string(plan.frames);
  if (system == System::Windows) setup.flags.emplace_back("--disable-direct-composition");
  switch (plan.tool) {
    case Tool::RenderDoc:
      setUpRenderDoc(plan, system, setup);
      break;
    case Tool::GfxReconstruct:
      setUpGfxReconstruct(plan, setup);
      break;
    case Tool::Rgp:
      setUpRgp(plan, system, setup);
      break;
    case Tool::Nsight:
      setup.flags.emplace_back("--no-sandbox");
      if (plan.frames == 0) setup.instructions = "Attach Nsight Graphics to the GPU process, and collect a trace.";
      break;
    case Tool::Pix:
      setup.needsPrint = true;
      setup.instructions = "Start the command from PIX's Launch Win32 page, for GPU capture, and take a capture.";
      break;
    case Tool::Xcode:
      setup.environment["MTL_CAPTURE_ENABLED"] = "1";
      setup.environment["DAWN_TRACE_FILE_BASE"] = pathText(plan.stem);
      break;
    case Tool::None:
      break;
  }
  const bool whole = std::ranges::count(setup.flags, "--no-sandbox") > 0;
  setup.warnings.insert(setup.warnings.begin(),
                        fmt::format("the tool needs the {} sandbox off. Open only pages that you trust",
                                    whole ? "browser's" : "GPU process's"));
  return setup;
}

std::vector<std::string> nsightArguments(const ToolPlan& plan, const std::vector<std::string>& command) {
  std::vector<std::string> words{"--activity=GPU Trace Profiler", "--exe=" + command[0],
                                 "--args=" + commandLineText({command.begin() + 1, command.end()}),
                                 "--output-dir=" + pathText(plan.stem.parent_path()), "--no-timeout"};
  if (plan.frames == 0) {
    words.emplace_back("--start-after-hotkey");
  } else {
    words.insert(words.end(), {fmt::format("--start-after-frames={}", plan.presentsBefore),
                               fmt::format("--limit-to-frames={}", plan.frames)});
  }
  return words;
}

}  // namespace framescope::native
